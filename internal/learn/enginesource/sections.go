package enginesource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// A sectionReader turns the classes that validate mappings into a vocabulary's sections.
type sectionReader struct {
	*source
	sections map[string]engine.Section
	// refusesUnknown reports whether a class, given with its bases, refuses a key that is none of its fields.
	refusesUnknown func(lineage []class) bool
}

// sectionOf returns the section that describes a mapping of that type, or "" if any keys may do.
// A union of classes gets one section with the keys of all.
func (r sectionReader) sectionOf(t fieldType) string {
	var names []string
	for _, c := range t.classes {
		if len(r.fields(c)) > 0 {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 || !t.only(append(names, "None")...) {
		return ""
	}
	name := strings.Join(names, " | ")
	if _, started := r.sections[name]; !started {
		r.sections[name] = engine.Section{} // a class may hold itself
		r.sections[name] = r.read(t.classes)
	}
	return name
}

func (r sectionReader) read(classes []class) engine.Section {
	section := engine.Section{Closed: true}
	for _, c := range classes {
		lineage, unread := r.lineage(c)
		isFieldless := func(base string) bool { return slices.Contains([]string{"BaseModel", "ABC", "PybindMirror"}, base) }
		section.Closed = section.Closed && r.refusesUnknown(lineage) && len(slices.DeleteFunc(unread, isFieldless)) == 0
		for _, f := range r.fields(c) {
			key := r.key(f)
			if i := slices.IndexFunc(section.Keys, func(other engine.Key) bool { return other.Names[0] == f.Name }); i < 0 {
				section.Keys = append(section.Keys, key)
			} else if other := &section.Keys[i]; other.At != key.At {
				// Which class of a union is meant is not known, so only the name holds.
				*other = engine.Key{Names: other.Names, Status: engine.OK, At: other.At}
			}
		}
	}
	return section
}

func (r sectionReader) key(f field) engine.Key {
	t := r.typeOf(term{f.Type, f.file})
	keywords := f.Value.Call().Keywords
	description, _ := keywords["description"].Words()
	key := engine.Key{
		Names: []string{f.Name}, Status: engine.OK, Choices: t.choices(), Section: r.sectionOf(t),
		Default: r.defaultText(term{f.defaultValue(), f.file}), Help: tidy(cmp.Or(description, f.Doc)), At: f.file.at(f.Line),
	}
	for _, alias := range append(keywords["validation_alias"].Call().Args, keywords["validation_alias"], keywords["alias"]) {
		if name := alias.Literal(); name != "" && !slices.Contains(key.Names, name) {
			key.Names = append(key.Names, name)
		}
	}
	if keywords["status"].Literal() == "deprecated" || len(keywords["deprecated"]) > 0 || saysDeprecated().MatchString(key.Help) {
		key.Status = engine.Deprecated
	}
	return key
}
