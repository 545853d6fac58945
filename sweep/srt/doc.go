// Package srt reads srt-slurm's recipes: their variants, roles, containers and sizes. It knows no config and no row.
//
// A [Recipe] is one variant with its shared defaults. [Role.Argument] finds an engine's argument under its usual spellings.
package srt
