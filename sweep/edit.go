package sweep

import "github.com/sweeplint/sweeplint/yamldoc"

// An Edit replaces a range of a file with new text.
type Edit struct {
	At   yamldoc.Span
	Text string
}

// Insert returns the edit that inserts text at an offset of a file.
func Insert(file *yamldoc.File, offset int, text string) Edit {
	return Edit{file.Span(offset, offset), text}
}
