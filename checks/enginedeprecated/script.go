package enginedeprecated

import (
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// scriptPlaces returns every place where a script has the old name. It returns none if the script has the new name
// too, or uses the old name otherwise than as a server's argument or a variable's setting, as in $NAME.
func (r rename) scriptPlaces(snapshot *sweep.Snapshot, launches []launch.Launch) []yamldoc.Span {
	parsed := snapshot.ParseScript(r.file)
	if parsed == nil {
		return nil
	}
	code := shell.BlankComments(parsed, r.file.Text)
	if len(mentions(code, r.to)) > 0 {
		return nil
	}
	understood := map[int]bool{}
	for _, launch := range launches {
		for _, a := range launch.Arguments {
			understood[withoutDashes(a.At).Start] = true
		}
	}
	if r.kind == engine.VariableArgument {
		for _, at := range servercommand.Settings(parsed, r.from) {
			understood[at.Start] = true
		}
	}
	var places []yamldoc.Span
	for _, start := range mentions(code, r.from) {
		if !understood[start] {
			return nil
		}
		places = append(places, r.file.Span(start, start+len(bare(r.from))))
	}
	return places
}
