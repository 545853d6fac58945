package navigate

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// server returns the engine that reads the place's recipe or script, for the first config whose image is learnt.
// If no image is learnt, the Server has no Engine.
func (p *Place) server() (engine.Server, imageref.Image) {
	for _, config := range p.head.ConfigsUsing(p.at.File.Path) {
		launches := launch.Of(p.head, config)
		// A recipe that is being typed may not parse, so the config's own framework and image are tried last.
		if image, err := imageref.Parse(config.Image.Value); err == nil {
			framework := config.Framework.Value
			launches = append(launches, launch.Launch{Engine: srt.EngineOf(framework), Image: image, Dynamo: strings.Contains(framework, "dynamo")})
		}
		if i := slices.IndexFunc(launches, p.isInLaunch); i > 0 {
			launches = launches[i:]
		}
		for _, l := range launches {
			if server, err := l.Server(p.knowledge); err == nil {
				return server, l.Image
			}
		}
	}
	return engine.Server{}, imageref.Image{}
}

func (p *Place) isInLaunch(l launch.Launch) bool {
	return slices.ContainsFunc(l.Arguments, func(a launch.Argument) bool { return p.touches(a.At) || p.touches(a.ValueAt) })
}

// An argumentSlot is a place where the name or the value of an engine's argument is typed.
type argumentSlot struct {
	// parents are the flag and the keys that enclose the argument. name is set only where the argument's value is typed.
	parents     []string
	name, typed string
	isVariable  bool
}

func (p *Place) inScript() bool { return path.Ext(p.at.File.Path) == ".sh" }

// slotAt returns the argument that is being typed at an offset, going by the text before the offset.
func (p *Place) slotAt(offset int) (argumentSlot, bool) {
	text := p.at.File.Text[:offset]
	if p.inScript() {
		return scriptSlot(text[strings.LastIndexByte(text, '\n')+1:])
	}
	t, ok := typingAt(text)
	for i, step := range t.path {
		inRole := i >= 2 && t.path[i-2] == "roles"
		isBackendRole := i >= 2 && t.path[i-2] == "backend" && strings.HasSuffix(t.path[i-1], "_config")
		switch {
		case inRole && step == "args", isBackendRole:
			return argumentSlot{parents: t.path[i+1:], name: t.key, typed: t.typed}, ok
		case inRole && step == "env", strings.HasSuffix(step, "environment"):
			return argumentSlot{name: t.key, typed: t.typed, isVariable: true}, ok
		}
	}
	return argumentSlot{}, false
}

func scriptSlot(line string) (argumentSlot, bool) {
	words := strings.FieldsFunc(line+"\x00", func(r rune) bool { return strings.ContainsRune(" \t=(\"'", r) })
	typed := strings.TrimSuffix(words[len(words)-1], "\x00")
	previous := ""
	if len(words) > 1 {
		previous = words[len(words)-2]
	}
	switch {
	case strings.HasPrefix(typed, "-"):
		return argumentSlot{typed: typed}, true
	case previous == "export":
		return argumentSlot{typed: typed, isVariable: true}, true
	}
	return argumentSlot{name: previous, typed: typed}, engine.IsFlag(previous)
}

// An option is a flag or a key, as an editor shows it.
type option struct {
	engine.Key
	replacement string
}

// options returns what may be named in a slot.
func (p *Place) options(server engine.Server, slot argumentSlot) (all []option) {
	v := server.Engine
	section := ""
	switch {
	case slot.isVariable:
		for _, variable := range v.Variables {
			key := engine.Key{Names: []string{variable.Name}, Status: variable.Status, Default: variable.Default}
			all = append(all, option{key, variable.Replacement})
		}
	case v.Config != "" && !p.inScript():
		section = v.Config
	case len(slot.parents) > 0:
		if flag, ok := server.Flag("--" + slot.parents[0]); ok {
			section = flag.Section
			slot.parents = slot.parents[1:]
		}
	default:
		for _, flag := range server.Flags() {
			all = append(all, p.flagOption(flag))
		}
	}
	for _, parent := range slot.parents {
		keys := v.Sections[section].Keys
		section = ""
		isParent := func(key engine.Key) bool { return slices.Contains(key.Names, parent) }
		if i := slices.IndexFunc(keys, isParent); i >= 0 {
			section = keys[i].Section
		}
	}
	for _, key := range v.Sections[section].Keys {
		all = append(all, option{Key: key})
	}
	return all
}

// flagOption spells a flag as the file does: a recipe leaves the dashes off.
func (p *Place) flagOption(flag engine.Flag) option {
	key := engine.Key{
		Status: flag.Status, Choices: flag.Choices, Default: flag.Default, Help: flag.Help, At: flag.At,
		Type: flag.Type, Registered: flag.Registered,
	}
	o := option{key, flag.Replacement}
	for _, name := range flag.Names {
		if p.inScript() {
			o.Names = append(o.Names, name)
		} else if key, isLong := strings.CutPrefix(name, "--"); isLong {
			o.Names = append(o.Names, key)
		}
	}
	return o
}

// lookUp finds a name under any spelling that the engine takes.
func (p *Place) lookUp(server engine.Server, slot argumentSlot, name string) (option, bool) {
	options := p.options(server, slot)
	if i := slices.IndexFunc(options, func(o option) bool { return slices.Contains(o.Names, name) }); i >= 0 {
		return options[i], true
	}
	if !p.inScript() {
		name = "--" + strings.ReplaceAll(name, "_", "-")
	}
	if flag, ok := server.Flag(name); ok && len(slot.parents) == 0 && !slot.isVariable {
		return p.flagOption(*flag), true
	}
	return option{}, false
}

// describeArgument returns paragraphs about the engine's argument whose name or value is at the place.
func (p *Place) describeArgument() []string {
	rest := p.at.File.Text[p.at.Start:]
	slot, ok := p.slotAt(p.at.Start + strings.IndexAny(rest+" ", " \t\r\n:=,}\"')"))
	if !ok {
		return nil
	}
	server, image := p.server()
	if server.Engine == nil {
		return nil
	}
	o, known := p.lookUp(server, slot, cmp.Or(slot.name, slot.typed))
	isPlainVariable := slot.isVariable && o.Status == engine.OK && o.Default == ""
	if !known || isPlainVariable {
		return nil
	}
	lines := []string{fmt.Sprintf("%s in %s %s", strings.Join(o.Names, ", "), server.Engine.Engine, cmp.Or(image.Tag, server.Engine.Commit))}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+text)
		}
	}
	add("", o.Help)
	add("Status: ", o.status())
	add("Type: ", o.Type.String())
	add("Default: ", o.Default)
	add("Choices: ", strings.Join(o.values(), ", "))
	add("Defined at ", o.At)
	return lines
}

// values returns the option's choices or, if it has none, the names that are registered for the option.
func (o option) values() []string {
	if len(o.Choices) == 0 && o.Registered != nil {
		return o.Registered.Names
	}
	return o.Choices
}

func (o option) status() string {
	switch status := strings.ReplaceAll(string(o.Status), "-", " "); {
	case o.Status == engine.OK:
		return ""
	case o.replacement != "":
		return status + "; use " + o.replacement
	default:
		return status
	}
}

// argumentCompletions returns the engine's working arguments, or the values that an argument takes, and the text that is typed so far.
func (p *Place) argumentCompletions() (typed string, all []Completion) {
	slot, ok := p.slotAt(p.at.Start)
	if !ok {
		return "", nil
	}
	server, _ := p.server()
	if server.Engine == nil {
		return "", nil
	}
	if slot.name != "" {
		o, _ := p.lookUp(server, slot, slot.name)
		return slot.typed, p.choiceCompletions(o.values())
	}
	for _, o := range p.options(server, slot) {
		for _, name := range o.Names {
			if o.Status == engine.OK {
				all = append(all, Completion{Label: name, Value: name, Text: name, Detail: o.Help})
			}
		}
	}
	return slot.typed, all
}
