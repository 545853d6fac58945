// Package carry decides what must change together with a config's image: the containers of its recipes, and the versions that
// repeat its tag. bump, pin and --fix all ask this package, so they agree about a value that several configs share.
package carry
