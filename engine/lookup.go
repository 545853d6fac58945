package engine

import (
	"slices"
	"sort"
	"strings"
)

// Flag returns the flag that a name matches. The name has its dashes, and may be an alias or, where
// the engine allows that, a unique prefix, a spelling with underscores, or one key of a JSON flag, as in --config.key.
func (v *Vocabulary) Flag(name string) (*Flag, bool) { return only(v.matches(name, true)) }

func only(flags []*Flag) (*Flag, bool) {
	if len(flags) != 1 {
		return nil, false
	}
	return flags[0], true
}

// matches returns the flags that a name matches. An ambiguous prefix matches several flags.
func (v *Vocabulary) matches(name string, withFrontend bool) []*Flag {
	name, _ = v.splitKeys(name)
	if v.Underscores && strings.HasPrefix(name, "--") {
		name = strings.ReplaceAll(name, "_", "-")
	}
	return spelling{v.Abbreviations, v.Underscores, withFrontend}.matches(v.Flags, name)
}

// splitKeys divides --flag.outer.inner into the flag and its keys. A final + appends to a list, and is no part of a key.
func (v *Vocabulary) splitKeys(name string) (flag string, keys []string) {
	if !v.DottedKeys {
		return name, nil
	}
	parts := strings.Split(strings.TrimSuffix(name, "+"), ".")
	return parts[0], parts[1:]
}

// A spelling says which flags a parser has, and how it compares their names.
type spelling struct{ abbreviations, underscores, withFrontend bool }

func (s spelling) matches(flags []Flag, name string) []*Flag {
	// Most names are a flag's usual spelling, by which the flags are sorted.
	at := sort.Search(len(flags), func(i int) bool { return flags[i].Names[0] >= name })
	if at < len(flags) && flags[at].Names[0] == name && !flags[at].Frontend {
		return []*Flag{&flags[at]}
	}
	mayAbbreviate := s.abbreviations && name != "--" && strings.HasPrefix(name, "--")
	var longer []*Flag
	for i := range flags {
		flag := &flags[i]
		if flag.Frontend && !s.withFrontend {
			continue
		}
		for _, known := range flag.Names {
			starts := len(known) >= len(name) && s.equal(known[:len(name)], name)
			if starts && len(known) == len(name) {
				return []*Flag{flag}
			}
			if starts && mayAbbreviate && !slices.Contains(longer, flag) {
				longer = append(longer, flag)
			}
		}
	}
	return longer
}

// equal compares a known flag name with a given name of the same length. If the parser reads _ as -, the given name has only dashes.
func (s spelling) equal(known, name string) bool {
	for i := range len(name) {
		isDashForUnderscore := s.underscores && known[i] == '_' && name[i] == '-'
		if known[i] != name[i] && !isDashForUnderscore {
			return false
		}
	}
	return true
}

// Variable returns an environment variable that the engine's code names.
func (v *Vocabulary) Variable(name string) (*Variable, bool) {
	i := slices.IndexFunc(v.Variables, func(variable Variable) bool { return variable.Name == name })
	if i < 0 {
		return nil, false
	}
	return &v.Variables[i], true
}

// Key returns a nested key of a JSON flag or, if flag is empty, of the engine's file of options.
func (v *Vocabulary) Key(flag string, path ...string) (*Key, bool) {
	var key *Key
	section := v.sectionOf(flag)
	for _, name := range path {
		key = v.Sections[section].key(name)
		if key == nil {
			return nil, false
		}
		section = key.Section
	}
	return key, key != nil
}

func (v *Vocabulary) sectionOf(flag string) string {
	if flag == "" {
		return v.Config
	}
	if found, ok := v.Flag(flag); ok {
		return found.Section
	}
	return ""
}

func (s Section) key(name string) *Key {
	i := slices.IndexFunc(s.Keys, func(key Key) bool { return slices.Contains(key.Names, name) })
	if i < 0 {
		return nil
	}
	return &s.Keys[i]
}
