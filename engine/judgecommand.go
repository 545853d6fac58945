package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
)

// A judgement is the state of judging one command.
type judgement struct {
	Server
	Command
	// flags has, by argument, the flag that the argument names. The entry is nil for a key, a variable or an unknown flag.
	flags []*Flag
	// last has the index of each flag's last occurrence that is always passed. The parser keeps the value of that occurrence.
	last     map[*Flag]int
	verdicts [][]Verdict
}

// JudgeAll judges each argument of a command, alone and in combination with the other arguments. It returns the verdicts in the arguments' order.
func (s Server) JudgeAll(command Command) [][]Verdict {
	j := s.judgeCommand(command)
	j.setLevels()
	j.addFallbackVerdicts()
	return j.verdicts
}

func (s Server) newJudgement(command Command) *judgement {
	return &judgement{Server: s, Command: command, last: map[*Flag]int{}, verdicts: make([][]Verdict, len(command.Arguments))}
}

func (s Server) judgeCommand(command Command) *judgement {
	j := s.newJudgement(command)
	j.findFlags()
	for i, a := range command.Arguments {
		for _, verdict := range s.judgeAlone(a) {
			if !verdict.lastOnly || !j.isOverridden(i) {
				j.add(i, verdict)
			}
		}
		j.judgeRegistered(i)
		j.judgeFalse(i)
	}
	j.judgeConflicts()
	j.judgeSelectedKeys()
	j.runValidators()
	j.excuseOtherBackend()
	return j
}

func (j *judgement) add(argument int, verdicts ...Verdict) {
	j.verdicts[argument] = append(j.verdicts[argument], verdicts...)
}

func (j *judgement) findFlags() {
	j.flags = make([]*Flag, len(j.Arguments))
	for i, a := range j.Arguments {
		if a.Kind != FlagArgument {
			continue
		}
		j.flags[i], _ = j.Flag(a.Name)
		if j.flags[i] != nil && !a.IsFalse && !a.Conditional && !j.isDotted(a) {
			j.last[j.flags[i]] = i
		}
	}
}

func (j *judgement) isDotted(a Argument) bool {
	_, keys := j.Engine.splitKeys(a.Name)
	return len(keys) > 0
}

func (j *judgement) isRefused(argument int) bool {
	return slices.ContainsFunc(j.verdicts[argument], func(v Verdict) bool { return v.Status == Refused })
}

// isOverridden reports whether a later occurrence of an argument's flag replaces the argument's value.
func (j *judgement) isOverridden(argument int) bool { return j.last[j.flags[argument]] > argument }

// mayPass reports whether the command passes a flag in at least one branch of its script. A later --no- spelling undoes the flag.
func (j *judgement) mayPass(name string) bool {
	flag, found := j.Flag(name)
	passes := false
	for i, a := range j.Arguments {
		if !found || j.flags[i] != flag || a.IsFalse {
			continue
		}
		if !isNegation(flag, a.Name) {
			passes = true
		} else if !a.Conditional {
			passes = false
		}
	}
	return passes
}

// isNegation reports whether a name is the --no- spelling of a switch.
func isNegation(flag *Flag, name string) bool {
	hasNo := func(name string) bool { return strings.HasPrefix(strings.ReplaceAll(name, "_", "-"), "--no-") }
	return hasNo(name) && !hasNo(flag.Names[0])
}

// judgeRegistered judges a value that the engine looks up among its registered names.
func (j *judgement) judgeRegistered(argument int) {
	flag := j.flags[argument]
	a := j.Arguments[argument]
	if flag == nil || flag.Registered == nil || len(a.Values) == 0 {
		return
	}
	if j.isOverridden(argument) || j.isRefused(argument) {
		return
	}
	registry := flag.Registered
	value, _ := flag.Type.convert(a.Values[0])
	isLookedUp := registry.Needs == "" || j.mayPass(registry.Needs)
	if isLookedUp && value.Kind != validator.None && !slices.ContainsFunc(registry.Loaders, j.mayLoad) {
		j.add(argument, judgeName(registry, a.Name, a.Values[0])...)
	}
}

// mayLoad reports whether the command has a flag that loads a plugin, or a JSON key of the same name.
func (j *judgement) mayLoad(loader string) bool {
	key := strings.ReplaceAll(strings.TrimLeft(loader, "-"), "-", "_")
	return j.mayPass(loader) || slices.ContainsFunc(j.Arguments, func(a Argument) bool {
		return !a.IsFalse && strings.Contains(a.String()+strings.Join(a.Values, " "), key)
	})
}

// judgeFalse reports a recipe's false for a switch that is on by default, unless the command also passes the switch.
func (j *judgement) judgeFalse(argument int) {
	flag := j.flags[argument]
	a := j.Arguments[argument]
	isOnByDefault := flag != nil && flag.OnByDefault && !isNegation(flag, a.Name)
	if !a.IsFalse || !isOnByDefault {
		return
	}
	if _, isPassed := j.last[flag]; isPassed {
		return
	}
	j.add(argument, Verdict{
		Status: StaysOn, Name: a.Name, Value: "false", Doubtful: true,
		Message: fmt.Sprintf("has %s on by default, and srt-slurm passes nothing for false", a.Name),
		Help:    fmt.Sprintf("to switch it off, write no-%s: true", strings.TrimLeft(a.Name, "-")),
	})
}
