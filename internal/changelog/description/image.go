package description

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// An ImageClaim is an image or tag that a description names.
type ImageClaim struct {
	Text string // the image or tag as the description writes it
	Role Role
	// Successor is the image that the description says replaces this image, if any.
	Successor *ImageClaim

	repository, tag string
}

var (
	imageToken = pattern(`[a-z0-9][a-z0-9_./#:@+…-]*[a-z0-9]`)
	tagLike    = pattern(`^v?\d+\.\d+|^(?:nightly|dev|rocm|cu\d|release)\S*\d|^[0-9a-f]{7,40}$|` +
		`^[a-z][\w.]*(?:[-_][\w.]+)*[-_](?:v?\d+\.\d+|\d{8}|[0-9a-f]{7})`)
)

// Fragments of the patterns for the words before an image's name.
const (
	aside     = `(?: ?\([^()]*\))?`
	quote     = "[ '\"`(]*$"
	imageWord = `(?:\b(?:image|container)s?(?: tags?)?|镜像)`
	imageOf   = imageWord + `(?: for [^,;:]{1,60}?)?(?: (?:version|pin))?`
	toChinese = `(?:更新|升级|切换)?[到为至]`
	adjective = `(?:the|latest|official|mainline|nightly|release|stable)`
)

// Patterns for the words before an image's name, which show whether the description means the old image or the new image.
var (
	saysFrom   = pattern(imageOf + `[ :：]*(?:from|从|由)(?: the)?` + quote)
	saysTo     = pattern(imageOf + ` ?(?:to|` + toChinese + `)(?: ` + adjective + `:?)*` + quote)
	saysIs     = pattern(imageWord + ` ?[:：]` + quote)
	saysWas    = pattern(`\b(?:was|previously|formerly|replac(?:e|es|ing)|instead of)(?: (?:the|old|older|previous|custom|image))*:?` + quote)
	leadsTo    = pattern("^['\"`]?" + aside + ` ?(?:to|with|->|→|=>|` + toChinese + `)(?: ` + adjective + `)*` + quote)
	saysChange = pattern(`(?:\bfrom|从|由)` + quote)
	digresses  = pattern(`\b(?:from|unlike|than|vs|versus|not|no|based on|built on|on top of|mirror\w*|match\w*|same as|until|once|will|` +
		`was|previous\w*|old|older|replac\w+|instead|revert\w*|drop\w*|remov\w+|retir\w+|sibling|client|sidecar)\b[^;]{0,50}$`)
)

// ImageClaims returns the images and tags that one bullet names as new or old, and the full image references that the bullet
// mentions in passing.
func ImageClaims(text string) []*ImageClaim {
	var claims []*ImageClaim
	var previous *ImageClaim
	previousStart := 0
	previousEnd := 0
	for _, at := range imageToken().FindAllStringIndex(text, -1) {
		claim := readImage(text[at[0]:at[1]])
		if claim == nil {
			continue
		}
		before := text[max(0, at[0]-lookBack):at[0]]
		full := strings.Contains(claim.repository, "/")
		follows := previous != nil && at[0]-previousEnd < lookBack && leadsTo().MatchString(text[previousEnd:at[0]])
		// After "image:", a bare tag counts only if the bullet has no full image reference.
		mayFollowColon := full || !strings.Contains(text, "/")
		switch {
		case follows && introducesOld(text[max(0, previousStart-lookBack):previousStart], text[previousEnd:at[0]], previous, claim):
			previous.Role = Old
			previous.Successor = claim
			claim.Role = New
			claims = append(slices.DeleteFunc(claims, func(c *ImageClaim) bool { return c == previous }), previous, claim)
		case saysTo().MatchString(before), mayFollowColon && saysIs().MatchString(before):
			claim.Role = New
			claims = append(claims, claim)
		case full && saysWas().MatchString(before):
			claim.Role = Old
			claims = append(claims, claim)
		case full && !digresses().MatchString(before):
			claims = append(claims, claim)
		}
		previous = claim
		previousStart = at[0]
		previousEnd = at[1]
	}
	return claims
}

// introducesOld reports whether text of the form "from A to B" describes a change of image, and not of some package's
// version.
func introducesOld(before, between string, first, second *ImageClaim) bool {
	isImage := strings.Contains(first.repository+second.repository, "/")
	if strings.Contains(between, "with") {
		return isImage && saysWas().MatchString(before)
	}
	arrow := strings.ContainsAny(between, ">→")
	switch {
	case saysFrom().MatchString(before):
		return true
	case arrow:
		return isImage || saysIs().MatchString(before)
	}
	return isImage && saysChange().MatchString(before)
}

var sourceFiles = []string{".py", ".sh", ".yaml", ".yml", ".json", ".md", ".cu", ".cpp", ".cc", ".h", ".c", ".go", ".rs", ".toml", ".txt", ".slurm"}

func readImage(token string) *ImageClaim {
	name, _, _ := strings.Cut(strings.ToLower(token), "@sha256")
	if strings.Contains(name, "://") || strings.Contains(name, "@") || strings.HasPrefix(name, "sha256:") {
		return nil
	}
	i := strings.LastIndexByte(name, ':')
	if i < 0 {
		if strings.ContainsAny(name, "/#") || !tagLike().MatchString(name) || slices.Contains(sourceFiles, path.Ext(name)) {
			return nil
		}
		return &ImageClaim{Text: token, tag: name}
	}
	repository := strings.ReplaceAll(name[:i], "#", "/")
	tag := name[i+1:]
	_, err := imageref.Parse(repository + ":tag")
	lineNumber := len(tag) < 6 && strings.Trim(tag, "0123456789-") == ""
	if err != nil || tag == "" || strings.Contains(tag, "/") {
		return nil
	}
	if lineNumber || slices.Contains(sourceFiles, path.Ext(repository)) {
		return nil
	}
	return &ImageClaim{Text: token, repository: repository, tag: tag}
}

// Fits reports whether the image named in a description can be the given image.
// The description may shorten the repository and the tag.
func (c *ImageClaim) Fits(image imageref.Image) bool {
	if c.repository != "" && !strings.HasSuffix("/"+image.Registry()+"/"+image.Path(), "/"+c.repository) {
		return false
	}
	if image.DigestOnly() {
		return true // an image with only a digest may have come from any tag
	}
	rest := strings.ToLower(image.Tag)
	if rest == "" {
		rest = "latest"
	}
	isSeparator := func(r rune) bool { return r == '-' || r == '_' || r == '…' }
	parts := strings.FieldsFunc(strings.ReplaceAll(c.tag, "...", "-"), isSeparator)
	for _, part := range parts {
		var found bool
		rest, found = skipPast(rest, part)
		if !found {
			return false
		}
	}
	return true
}

// skipPast returns the rest of a tag after the first match of part. A match must not split a number: 0.5.1 is not in 0.5.10.
func skipPast(tag, part string) (rest string, found bool) {
	if len(part) > 1 && part[0] == 'v' && isDigit(part[1]) {
		part = part[1:]
	}
	part = strings.Trim(part, ".")
	isHash := len(part) >= 6 && strings.Trim(part, "0123456789abcdef") == ""
	for at := 0; part != ""; at++ {
		i := strings.Index(tag[at:], part)
		if i < 0 {
			return "", false
		}
		at += i
		end := at + len(part)
		isVersion := isDigit(part[0]) && strings.Contains(part, ".")
		followsNumber := at > 0 && strings.IndexByte("0123456789.", tag[at-1]) >= 0
		splitsDigits := end < len(tag) && isDigit(tag[end-1]) && isDigit(tag[end])
		cutsStart := isVersion && followsNumber
		cutsEnd := splitsDigits && !isHash
		if !cutsStart && !cutsEnd {
			return tag[end:], true
		}
	}
	return tag, true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
