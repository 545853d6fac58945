// Package carry decides what must change together with a config's image: the containers in its recipes, and the versions that
// repeat its tag. The commands bump and pin, and --fix, all use this package, so they agree about a value that several configs share.
//
// A written value is edited only if every config that reads the value wants the same new text.
package carry
