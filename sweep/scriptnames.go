package sweep

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
)

// launchedScripts returns the existing single-node scripts that are named in the launch scripts of the row's runners.
// The subfolder depends on the scenario, such as agentic/.
func (r *Row) launchedScripts(subfolder string) []string {
	c := r.Config
	s := c.snapshot
	runners := append(s.Runners().Members(c.Runner.Value), strings.TrimPrefix(c.Runner.Value, clusterPrefix))
	// The workflow runs runners/launch_NAME.sh on the runner NAME_0.
	launchers := sets.Distinct(runners, func(runner string) string {
		return "runners/launch_" + runner[:strings.IndexByte(runner+"_", '_')] + ".sh"
	})
	variables := map[string][]string{
		"MODEL_PREFIX":    {c.ModelPrefix.Value},
		"EXP_NAME":        {c.ModelPrefix.Value + "_*"},
		"PRECISION":       {c.Precision.Value},
		"FRAMEWORK":       {c.Framework.Value},
		"SCENARIO_SUBDIR": {subfolder},
		"SPEC_DECODING":   {r.Field("spec-decoding")},
		"RUNNER_NAME":     runners,
	}
	var found []string
	for _, name := range launchers {
		if strings.Count(name, "/") > 1 {
			continue
		}
		launcher := s.ProjectFile(name)
		if launcher == nil || s.ParseScript(launcher) == nil {
			continue
		}
		for _, word := range possibleWords(s.ParseScript(launcher), variables) {
			at := strings.Index(word, singleNodeFolder+"/")
			if at < 0 {
				continue
			}
			script := word[at:]
			isModelScript := strings.HasSuffix(script, ".sh") && strings.Contains(script, c.ModelPrefix.Value)
			if !isModelScript || !insideRepo(script) {
				continue
			}
			matches, err := Glob(s.files, path.Join(s.Root, script))
			if err != nil {
				s.fail(err)
			}
			found = append(found, matches...)
		}
	}
	return found
}

// maxValues limits how many possible values are tracked for one shell word or variable.
const maxValues = 16

// possibleWords returns the values that the words of a shell script may have on any branch, given the script's initial variables.
// In a value, * is a wildcard for text that is known only when the script runs.
func possibleWords(script *syntax.File, given map[string][]string) (words []string) {
	e := expander{given: given, assigned: map[string][]string{}}
	syntax.Walk(script, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				values := slices.Concat(e.expand(node.Value.Parts), e.assigned[node.Name.Value])
				e.assigned[node.Name.Value] = values[:min(len(values), maxValues)]
			}
		case *syntax.Word:
			words = append(words, e.expand(node.Parts)...)
		}
		return true
	})
	return words
}

// An expander computes the possible values of shell words, from the initial variables and the assignments seen so far.
type expander struct{ given, assigned map[string][]string }

func (e expander) expand(parts []syntax.WordPart) []string {
	const longestPath = 400
	values := []string{""}
	for _, part := range parts {
		var longer []string
		for _, end := range e.expandPart(part) {
			for _, start := range values {
				if len(longer) < maxValues && len(start)+len(end) <= longestPath {
					longer = append(longer, start+end)
				}
			}
		}
		values = longer
	}
	return values
}

func (e expander) expandPart(part syntax.WordPart) []string {
	switch part := part.(type) {
	case *syntax.Lit:
		return []string{part.Value}
	case *syntax.SglQuoted:
		return []string{part.Value}
	case *syntax.DblQuoted:
		return e.expand(part.Parts)
	case *syntax.ParamExp:
		return e.expandVariable(part)
	case *syntax.CmdSubst:
		return e.printedBy(part)
	}
	return []string{"*"}
}

func (e expander) expandVariable(use *syntax.ParamExp) []string {
	if use.Param == nil || use.Repl != nil || use.Slice != nil {
		return []string{"*"}
	}
	values, known := e.given[use.Param.Value]
	if !known {
		values, known = e.assigned[use.Param.Value]
		if !known {
			return []string{"*"}
		}
	}
	switch exp := use.Exp; {
	case exp == nil, exp.Op == syntax.DefaultUnset, exp.Op == syntax.DefaultUnsetOrNull:
		return values
	case cutsAtCharacter(exp):
		return sets.Distinct(values, func(value string) string {
			before, _, _ := strings.Cut(value, exp.Word.Lit()[:1])
			return before
		})
	}
	return []string{"*"}
}

// cutsAtCharacter reports whether a shell expansion removes everything from one character on, as ${EXP_NAME%%_*} does.
func cutsAtCharacter(exp *syntax.Expansion) bool {
	if exp.Op != syntax.RemLargeSuffix || exp.Word == nil {
		return false
	}
	pattern := exp.Word.Lit()
	return len(pattern) == 2 && pattern[1] == '*'
}

// printedBy returns the possible output of a command substitution. It understands only the form with which
// launch scripts choose a suffix: $([[ "$X" == y ]] && printf _y || printf "").
func (e expander) printedBy(command *syntax.CmdSubst) []string {
	var operands []*syntax.Word
	syntax.Walk(command, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryTest:
			variable, _ := node.X.(*syntax.Word)
			wanted, _ := node.Y.(*syntax.Word)
			operands = append(operands, variable, wanted)
			if node.Op != syntax.TsMatch && node.Op != syntax.TsMatchShort {
				operands = append(operands, nil)
			}
			return false
		case *syntax.CallExpr:
			if len(node.Args) == 2 && slices.Contains([]string{"printf", "echo"}, node.Args[0].Lit()) {
				operands = append(operands, node.Args[1])
			} else {
				operands = append(operands, nil)
			}
			return false
		}
		return true
	})
	if len(operands) != 4 || slices.Contains(operands, nil) {
		return []string{"*"}
	}
	values := e.expand(operands[0].Parts)
	then := e.expand(operands[2].Parts)
	otherwise := e.expand(operands[3].Parts)
	switch {
	case len(values) != 1 || strings.Contains(values[0], "*"):
		return slices.Concat(then, otherwise)
	case wildcard.MatchAny(e.expand(operands[1].Parts), values[0]):
		return then
	default:
		return otherwise
	}
}
