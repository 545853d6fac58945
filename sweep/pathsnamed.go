package sweep

import "path"

// PathsNamed returns the files with a given name that match a pattern of ProjectPaths. Each pattern is searched for only once.
func (s *Snapshot) PathsNamed(pattern, name string) []string {
	return s.pathsByName.Get(pattern, func() map[string][]string {
		byName := map[string][]string{}
		for _, file := range s.ProjectPaths(pattern) {
			byName[path.Base(file)] = append(byName[path.Base(file)], file)
		}
		return byName
	})[name]
}
