package git

import (
	"bytes"
	"errors"
	"io"
	"os/exec"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git/catfile"
)

// A catFileProcess is a running git cat-file --batch, which answers each object name with that object.
type catFileProcess struct {
	cmd     *exec.Cmd
	names   io.Writer
	objects *catfile.Reader
	stderr  bytes.Buffer
	used    bool
}

func (r *Repo) startCatFile() (*catFileProcess, error) {
	cmd := command(r.ctx, r.Root, "-c", "core.deltaBaseCacheLimit="+r.deltaCache, "cat-file", "--batch")
	stdin, stdinErr := cmd.StdinPipe()
	stdout, stdoutErr := cmd.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr); err != nil {
		return nil, err
	}
	process := &catFileProcess{cmd: cmd, names: stdin, objects: catfile.NewReader(stdout)}
	cmd.Stderr = &process.stderr
	if err := cmd.Start(); err != nil {
		return nil, startError(r.ctx, err)
	}
	return process, nil
}

// stop kills git cat-file, which may be in the middle of a huge object. Killing is safe, since that command only reads.
func (p *catFileProcess) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

func (p *catFileProcess) read(name string) (object, error) {
	p.used = true
	if _, err := io.WriteString(p.names, name+"\n"); err != nil {
		return object{}, err
	}
	header, err := p.objects.Next()
	if err != nil {
		return object{}, err
	}
	if header.Size > MaxFileSize {
		return object{}, ErrTooLarge
	}
	var data strings.Builder
	data.Grow(header.Size)
	if _, err := p.objects.WriteTo(&data); err != nil {
		return object{}, err
	}
	return object{header.ID, data.String()}, nil
}
