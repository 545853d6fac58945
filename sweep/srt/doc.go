// Package srt reads the recipes of srt-slurm, the program that starts benchmark jobs: their variants, roles, containers and sizes.
// It does not depend on configs or rows.
//
// A [Recipe] is one variant with its shared defaults. [Role.Argument] finds an engine's argument under its usual spellings.
package srt
