package enginedeprecated

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplint/sweeplint/checks/internal/engines"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A rename replaces a deprecated name throughout one file. It is made whole or not at all: a variant's override,
// a null, an export or an unset that kept the old name would change what the job runs with.
type rename struct {
	file   *yamldoc.File
	engine string
	kind   engine.Kind
	// from and to are the old and the new name, as a verdict spells them: a flag has its dashes.
	from, to string
}

// A renamer works out each rename once.
type renamer struct {
	snapshot *sweep.Snapshot
	learnt   lint.Knowledge
	edits    memo.Map[rename, []sweep.Edit]
	launches memo.Map[*yamldoc.File, []launch.Launch]
}

// fix returns the edits that rename a fault's alias, or none if some job could then run with other settings.
func (r *renamer) fix(fault engines.Fault) []sweep.Edit {
	at := fault.Argument.At
	change := rename{file: at.File, engine: fault.Launch.Engine, kind: fault.Argument.Kind, from: fault.Name, to: fault.Replacement}
	if change.kind == engine.FlagArgument {
		change.from = "--" + bare(fault.Name)
	}
	if at.File == nil || bare(at.Text()) != bare(fault.Name) {
		return nil
	}
	return r.edits.Get(change, func() []sweep.Edit { return r.plan(change) })
}

func (r *renamer) plan(change rename) []sweep.Edit {
	launches := r.launchesIn(change.file)
	var places []yamldoc.Span
	if path.Ext(change.file.Path) == ".sh" {
		places = change.scriptPlaces(r.snapshot, launches)
	} else if !srt.IsRowArgument(change.engine, change.from) {
		places = change.recipePlaces(r.snapshot, launches)
	}
	if len(places) == 0 || r.isUsedElsewhere(change, launches) {
		return nil
	}
	renamed := map[yamldoc.Span]bool{}
	var edits []sweep.Edit
	for _, at := range places {
		if !renamed[at] {
			edits = append(edits, sweep.Edit{At: at, Text: strings.TrimLeft(change.to, "-")})
		}
		renamed[at] = true
	}
	for _, launch := range launches {
		if !r.keepsMeaning(change, launch, renamed) {
			return nil
		}
	}
	return edits
}

// launchesIn returns the launches of every config that runs a file. Only the changed configs are being judged,
// and another config may share the file with an older image.
func (r *renamer) launchesIn(file *yamldoc.File) []launch.Launch {
	return r.launches.Get(file, func() []launch.Launch {
		var launches []launch.Launch
		for _, config := range r.snapshot.ConfigsUsing(file.Path) {
			launches = append(launches, launch.Of(r.snapshot, config)...)
		}
		return slices.DeleteFunc(launches, func(l launch.Launch) bool { return l.File() != file })
	})
}

// keepsMeaning reports whether a launch's engine takes each renamed argument as before, and gets that setting under no further spelling.
func (r *renamer) keepsMeaning(change rename, l launch.Launch, renamed map[yamldoc.Span]bool) bool {
	isRenamed := func(a launch.Argument) bool { return renamed[withoutDashes(a.At)] }
	if !slices.ContainsFunc(l.Arguments, isRenamed) {
		return true
	}
	server, _ := l.Server(r.learnt) // an image that is not learnt has the level Unknown
	if level, _ := server.Level(); level != engine.Exact {
		return false
	}
	isAlias := func(v engine.Verdict) bool { return v.Alias && v.Replacement == change.to }
	replacement, _ := server.Flag(change.to)
	for _, a := range l.Arguments {
		flag, isFlag := server.Flag(a.Name)
		takesAlias := slices.ContainsFunc(server.Judge(a.Argument), isAlias)
		isReplacement := isFlag && flag == replacement
		if takesAlias != isRenamed(a) || isReplacement {
			return false
		}
	}
	return true
}

// isUsedElsewhere reports whether a job also meets either name outside the file: in a helper, a launcher or its config.
func (r *renamer) isUsedElsewhere(change rename, launches []launch.Launch) bool {
	// The launches of one script run the same code.
	launches = slices.CompactFunc(slices.Clone(launches), func(a, b launch.Launch) bool {
		return a.Config == b.Config && path.Ext(change.file.Path) == ".sh"
	})
	for _, l := range launches {
		inOtherFile := func(code launch.Code) bool { return code.File != change.file && change.isMentionedIn(code.Text) }
		if change.isMentionedIn(l.Config.Block.Text()) || slices.ContainsFunc(l.Code(), inOtherFile) {
			return true
		}
	}
	if change.kind != engine.VariableArgument {
		return false
	}
	return slices.ContainsFunc(r.snapshot.ProjectPaths("runners/*.sh"), func(name string) bool {
		launcher := r.snapshot.ProjectFile(name)
		return launcher != nil && change.isMentionedIn(launcher.Text)
	})
}

func (r rename) isMentionedIn(text string) bool {
	return len(mentions(text, r.from)) > 0 || len(mentions(text, r.to)) > 0
}

// bare returns a name without leading dashes, and with - for _, so that all spellings of one name are equal.
func bare(name string) string { return strings.ReplaceAll(strings.TrimLeft(name, "-"), "_", "-") }

// mentions returns the offsets at which a text has a name as a whole word, in any spelling. Leading dashes are not included.
func mentions(text, name string) []int {
	text = strings.ReplaceAll(text, "_", "-")
	name = bare(name)
	var offsets []int
	for end := 0; name != ""; {
		found := strings.Index(text[end:], name)
		if found < 0 {
			break
		}
		start := end + found
		end = start + len(name)
		before := strings.TrimRight(text[:start], "-")
		continuesWord := before != "" && isNameByte(before[len(before)-1])
		isContinued := end < len(text) && isNameByte(text[end])
		if !continuesWord && !isContinued {
			offsets = append(offsets, start)
		}
	}
	return offsets
}

func isNameByte(c byte) bool {
	return c == '-' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}

func withoutDashes(at yamldoc.Span) yamldoc.Span {
	if at.File != nil {
		at.Start = at.End - len(strings.TrimLeft(at.Text(), "-"))
	}
	return at
}
