// Package diff works out what differs in meaning between the two sides of a change: entries, configs, points, recipes and files.
//
// Start with [Change], which a rule gets from lint.Change. Reformatting, moving a file or renaming a config is no difference.
package diff
