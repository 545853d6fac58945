// Package review builds the views that a reviewer reads: what a change does (sweeplint changes),
// which jobs it starts (sweeplint plan), and GitHub's step summary, which joins both with the findings.
package review

import "github.com/sweeplint/sweeplint/internal/support/wording"

// Sides names the two sides of a change in a view.
type Sides struct {
	// Base and Head are commit IDs or folders.
	Base, Head string
	// BaseName is the base's name for people, such as "origin/main (1f3a9c2)". If it is empty, a plan does not name the base.
	BaseName string
}

// A shortener cuts lists to fit a screen, and records whether anything was left out.
type shortener struct {
	// full turns shortening off, as --full does.
	full      bool
	shortened bool
}

// few returns about limit items, and then a count of the remaining items.
func (s *shortener) few(items []string, limit int) []string {
	if s.exceeds(len(items), limit+1) {
		return wording.Few(items, limit)
	}
	return items
}

// exceeds reports whether a list or a line is longer than its limit, and records that the caller is going to shorten it.
func (s *shortener) exceeds(size, limit int) bool {
	if s.full || size <= limit {
		return false
	}
	s.shortened = true
	return true
}

// hint returns the end of a view's last line, which points to a command's --full flag if anything was left out.
func (s *shortener) hint(command string) string {
	if !s.shortened {
		return ""
	}
	return "; sweeplint " + command + " --full lists everything"
}
