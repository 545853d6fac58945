// Package e2e holds the tests of the whole program: the scripts in testdata/script, the manual's examples,
// the properties of the commands that write files, and the checks on the corpus. They run in the project's root.
package e2e
