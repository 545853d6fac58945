// Package e2e has the tests of the whole program: the scripts in testdata/script, the manual's examples, property tests
// of the commands that write files, and checks on a corpus of real changes. The tests run in the project's root folder.
package e2e
