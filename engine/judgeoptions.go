package engine

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// This file judges the keys of the engine's file of options whose class depends on another argument.

func isOption(a Argument) bool { return a.Kind == KeyArgument && a.Name == "" && len(a.Path) > 0 }

// judgeSelectedKeys reports a key that belongs only to other classes than the class that its mapping's selector picks.
func (j *judgement) judgeSelectedKeys() {
	for i, a := range j.Arguments {
		if !isOption(a) || len(a.Path) < 2 {
			continue
		}
		key, isKnown := j.Engine.Key("", a.Path...)
		if !isKnown || len(key.OnlyWith) == 0 {
			continue
		}
		outer := a.Path[:len(a.Path)-1]
		parent, _ := j.Engine.Key("", outer...)
		section := j.Engine.Sections[parent.Section]
		picked := j.selectorValues(slices.Concat(outer, []string{section.Selector}))
		hasKey := func(value string) bool { return containsAnyCase(key.OnlyWith, value) }
		if !section.Closed || len(picked) == 0 || slices.ContainsFunc(picked, hasKey) {
			continue
		}
		j.add(i, Verdict{
			Status: Refused, Name: a.String(), Value: picked[0], Doubtful: true,
			Message: fmt.Sprintf("has no key %s where %s is %s", a, section.Selector, picked[0]),
			Help:    fmt.Sprintf("remove it, or set %s to %s", section.Selector, wording.Or(key.OnlyWith)),
		})
	}
}

// selectorValues returns the values that any branch gives a selector, or none if a value is unknown or refused.
func (j *judgement) selectorValues(path []string) []string {
	var values []string
	for i, a := range j.Arguments {
		if !isOption(a) || !slices.Equal(a.Path, path) {
			continue
		}
		if a.Value.Kind != validator.Text || len(j.verdicts[i]) > 0 {
			return nil
		}
		values = append(values, a.Value.Text)
	}
	return values
}

// excuseOtherBackend drops the verdicts on unknown outermost keys if the command picks another backend than PyTorch.
// Only PyTorch's class of options is read, and TensorRT-LLM's other backends have further keys.
func (j *judgement) excuseOtherBackend() {
	if j.Engine.Config == "" || !slices.ContainsFunc(j.Arguments, picksOtherBackend) {
		return
	}
	for i, a := range j.Arguments {
		if isOption(a) {
			j.verdicts[i] = slices.DeleteFunc(j.verdicts[i], func(v Verdict) bool { return v.Unknown && v.Name == a.Path[0] })
		}
	}
}

func picksOtherBackend(a Argument) bool {
	if isOption(a) && a.String() == "backend" {
		return a.Value.Kind == validator.Text && a.Value.Text != "pytorch"
	}
	return a.Name == "--backend" && len(a.Values) > 0 && a.Values[0] != "pytorch"
}
