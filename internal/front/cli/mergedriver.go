package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/edit/merge"
	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
	"github.com/sweeplint/sweeplint/internal/input/sides"
)

func (a *app) mergeDriverCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge-driver ANCESTOR OURS THEIRS PATH",
		Short: "Merge the changelog for git (%O %A %B %P)",
		Long: `Where both sides only appended, write the target branch's changelog followed by
the branch's own entries into OURS. Anything else gets git's ordinary merge, and
exit status 1 if that conflicts.`,
		Example: "  sweeplint init --merge-driver              set it up for this clone",
		Args:    takes(4, 4),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.mergeDriver(cmd.Context(), args[:3], args[3]) },
	}
}

func (a *app) mergeDriver(ctx context.Context, files []string, path string) error {
	var texts [3]string
	for i, name := range files {
		var err error
		if files[i], err = filepath.Abs(sides.Candidates(a.open.Dir, name)[0]); err == nil {
			texts[i], err = filetree.ReadFile(files[i])
		}
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
	}
	targets := slices.Values([]string(nil))
	// Without a repository or a readable configuration the entries still merge, with OURS first.
	if repo, err := git.Open(ctx, a.open.Dir); err == nil {
		defer repo.Close()
		branch := ""
		if cfg, err := workspace.ReadConfigAt(repo.Root, a.open); err == nil {
			branch = cfg.TargetBranch
		}
		targets = merge.Targets(repo, sides.TargetNames(branch), path)
	}
	if merged, ok := merge.Appended(texts[0], texts[1], texts[2], targets); ok {
		return fix.Write(filepath.Dir(files[1]), []fix.Rewrite{{Path: filepath.Base(files[1]), Before: texts[1], After: merged}})
	}
	_, err := git.Command(ctx, a.open.Dir, "", "merge-file", "-L", "ours", "-L", "base", "-L", "theirs", files[1], files[0], files[2])
	// git merge-file exits with the number of conflicts, up to 127.
	if exit, ok := errors.AsType[*git.ExitError](err); ok && exit.Code > 0 && exit.Code < 128 {
		a.say("%s was not only appended to on both sides; resolve its conflict by hand", path)
		a.status = ExitFindings
		return nil
	}
	return err
}
