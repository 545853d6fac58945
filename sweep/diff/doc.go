// Package diff finds what differs in meaning between the two sides of a change: entries, configs, points, recipes and files.
//
// Start with [Change], which a rule gets from lint.Change. Reformatting, moving a file or renaming a config does not count as a difference.
package diff
