// Package engine describes what an inference engine accepts at one commit of its source, and judges arguments by that.
//
// Start with a [Vocabulary], which a rule gets from lint.Launch.Server or lint.Learnt. [Vocabulary.Flag] looks a flag up under
// any spelling that the engine takes. A [Server] says what the engine would do with one [Argument], or with a whole command line.
package engine
