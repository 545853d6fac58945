package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/changelog/merge"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/workspace"
)

func (a *app) mergeDriverCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge-driver ANCESTOR OURS THEIRS PATH",
		Short: "Merge the changelog for git (%O %A %B %P)",
		Long: `Where the branch only appended, or also changed old white space, write the target
branch's changelog followed by the branch's own entries into OURS. Anything else
gets git's ordinary merge, and exit status 1 if that conflicts.`,
		Example: "  sweeplint init --merge-driver              set it up for this clone",
		Args:    takes(4, 4),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.mergeDriver(cmd.Context(), args[:3], args[3]) },
	}
}

func (a *app) mergeDriver(ctx context.Context, files []string, path string) error {
	var texts [3]string
	for i, name := range files {
		var err error
		files[i], err = filepath.Abs(sides.Candidates(a.open.Dir, name)[0])
		if err == nil {
			files[i], err = filepath.EvalSymlinks(files[i])
		}
		if err == nil {
			texts[i], err = filetree.ReadFile(files[i])
		}
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
	}
	targets := slices.Values([]string(nil))
	// Without a repository or a readable configuration the target branch is unknown. The changelogs are still merged, with the entries of OURS first.
	if repo, err := git.Open(ctx, a.open.Dir); err == nil {
		defer repo.Close()
		branch := ""
		if cfg, err := workspace.ReadConfigAt(repo.Root, a.open); err == nil {
			branch = cfg.TargetBranch
		}
		targets = merge.Targets(repo, sides.TargetNames(branch), path)
	}
	run := func(args ...string) (string, error) { return git.Command(ctx, a.open.Dir, "", args...) }
	versions := merge.Versions{Ancestor: texts[0], Ours: texts[1], Theirs: texts[2]}
	result, err := versions.Merge(run, targets)
	if err != nil {
		return err
	}
	if result.Conflict != nil {
		a.say("in %s, %v; resolve its conflict by hand", path, result.Conflict)
		a.status = ExitFindings
	}
	ours := files[1]
	rewrite := fix.Rewrite{Path: filepath.Base(ours), Before: versions.Ours, After: result.Text}
	return fix.Write(filepath.Dir(ours), []fix.Rewrite{rewrite})
}
