package sweep

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// LockPath is the lock file's path in the repository.
const LockPath = "sweeplint.lock"

const (
	lockHeaderPrefix = "# sweeplint.lock version "
	lockHeader       = lockHeaderPrefix + "1"
)

// A Lock records image digests outside the configs, for launchers that cannot read a digest in an image reference.
// After a header, the file has one "name digest" line for each image, sorted.
type Lock struct {
	File *yamldoc.File

	names   []string
	digests map[string]yamldoc.Span
}

// Digest returns the digest recorded for an image, or "".
func (l *Lock) Digest(image imageref.Image) string {
	if at, ok := l.digests[image.Name()]; ok {
		return at.Text()
	}
	return ""
}

func (s *Snapshot) readLock() *Lock {
	lock := &Lock{File: s.File(LockPath), digests: map[string]yamldoc.Span{}}
	if lock.File == nil {
		lock.File = yamldoc.NewFile(LockPath, "", nil)
	}
	for at := 0; at < len(lock.File.Text); at = lock.File.NextLine(at) {
		line := lock.File.LineAt(at)
		if problem := lock.readLine(line, at == 0); problem != "" {
			s.refuse(fmt.Errorf("%s:%d: %s", LockPath, line.Line(), problem))
			break
		}
	}
	return lock
}

func (l *Lock) readLine(line yamldoc.Span, first bool) (problem string) {
	text := strings.TrimSpace(line.Text())
	fields := strings.Fields(text)
	switch {
	case first && text != lockHeader && strings.HasPrefix(text, lockHeaderPrefix):
		return "this lock file has a newer format than version 1; upgrade sweeplint"
	case first && text != lockHeader:
		return fmt.Sprintf("the first line must be %q; restore it", lockHeader)
	case text == "" || text[0] == '#':
		return ""
	}
	image, err := imageref.Parse(fields[0])
	if len(fields) != 2 || err != nil || !imageref.IsDigest(fields[1]) {
		return `expected "IMAGE sha256:DIGEST"; correct or delete the line, and run sweeplint pin`
	}
	if other := l.Digest(image); other != "" && other != fields[1] {
		return image.Name() + " is listed with two digests; delete the wrong line"
	}
	start := line.Start + strings.LastIndex(line.Text(), fields[1])
	l.names = append(l.names, image.Name())
	l.digests[image.Name()] = l.File.Span(start, start+len(fields[1]))
	return ""
}

func (l *Lock) set(name, digest string) []Edit {
	if at, ok := l.digests[name]; ok {
		return []Edit{{at, digest}}
	}
	file := l.File
	line := name + " " + digest + file.Newline()
	for _, other := range l.names {
		if other > name {
			return []Edit{Insert(file, file.LineAt(l.digests[other].Start).Start, line)}
		}
	}
	end := len(file.Text)
	switch {
	case end == 0:
		return []Edit{Insert(file, 0, lockHeader+"\n"), Insert(file, 0, line)}
	case !strings.HasSuffix(file.Text, "\n"):
		return []Edit{Insert(file, end, file.Newline()), Insert(file, end, line)}
	}
	return []Edit{Insert(file, end, line)}
}
