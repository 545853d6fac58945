package description

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// An ImageClaim is an image or tag that a description names.
type ImageClaim struct {
	Text string // as written
	Role Role
	// Successor is the new image that an old one is said to give way to, if any.
	Successor *ImageClaim

	repository, tag string
}

var (
	imageToken = pattern(`[a-z0-9][a-z0-9_./#:@+…-]*[a-z0-9]`)
	tagLike    = pattern(`^v?\d+\.\d+|^(?:nightly|dev|rocm|cu\d|release)\S*\d|^[0-9a-f]{7,40}$|^[a-z][\w.]*(?:[-_][\w.]+)*[-_](?:v?\d+\.\d+|\d{8}|[0-9a-f]{7})`)

	// The words before a token. An aside in parentheses may stand between them.
	aside      = `(?: ?\([^()]*\))?`
	quote      = "[ '\"`(]*$"
	imageWord  = `(?:\b(?:image|container)s?(?: tags?)?|镜像)`
	saysFrom   = pattern(imageWord + `(?: for [^,;:]{1,60}?)?(?: (?:version|pin))?[ :：]*(?:from|从|由)(?: the)?` + quote)
	saysTo     = pattern(imageWord + `(?: for [^,;:]{1,60}?)?(?: (?:version|pin))? ?(?:to|(?:更新|升级|切换)?[到为至])(?: (?:the|latest|official|mainline|nightly|release|stable):?)*` + quote)
	saysIs     = pattern(imageWord + ` ?[:：]` + quote)
	saysWas    = pattern(`\b(?:was|previously|formerly|replac(?:e|es|ing)|instead of)(?: (?:the|old|older|previous|custom|image))*:?` + quote)
	leadsTo    = pattern("^['\"`]?" + aside + ` ?(?:to|with|->|→|=>|(?:更新|升级|切换)?[到为至])(?: (?:the|latest|official|mainline|nightly|release|stable))*` + quote)
	saysChange = pattern(`(?:\bfrom|从|由)` + quote)
	digresses  = pattern(`\b(?:from|unlike|than|vs|versus|not|no|based on|built on|on top of|mirror\w*|match\w*|same as|until|once|will|was|previous\w*|old|older|replac\w+|instead|revert\w*|drop\w*|remov\w+|retir\w+|sibling|client|sidecar)\b[^;]{0,50}$`)
)

// ImageClaims returns the images and tags that one bullet names as new or old,
// and the full references that it names in passing.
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
		switch {
		case follows && introducesOld(text[max(0, previousStart-lookBack):previousStart], text[previousEnd:at[0]], previous, claim):
			previous.Role = Old
			previous.Successor = claim
			claim.Role = New
			claims = append(slices.DeleteFunc(claims, func(c *ImageClaim) bool { return c == previous }), previous, claim)
		case saysTo().MatchString(before), saysIs().MatchString(before) && (full || !strings.Contains(text, "/")):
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

// introducesOld reports whether "first ... second" is a change of image, and not of some package's version.
func introducesOld(before, between string, first, second *ImageClaim) bool {
	isImage := strings.Contains(first.repository+second.repository, "/")
	if strings.Contains(between, "with") {
		return isImage && saysWas().MatchString(before)
	}
	arrow := strings.ContainsAny(between, ">→")
	return saysFrom().MatchString(before) || arrow && saysIs().MatchString(before) || isImage && (arrow || saysChange().MatchString(before))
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
	if err != nil || tag == "" || lineNumber || strings.Contains(tag, "/") || slices.Contains(sourceFiles, path.Ext(repository)) {
		return nil
	}
	return &ImageClaim{Text: token, repository: repository, tag: tag}
}

// Fits reports whether the claim can mean the image, allowing for shortening.
func (c *ImageClaim) Fits(image imageref.Image) bool {
	if c.repository != "" && !strings.HasSuffix("/"+image.Registry()+"/"+image.Path(), "/"+c.repository) {
		return false
	}
	if image.DigestOnly() {
		return true // the tag that the digest came from is not recorded
	}
	rest := strings.ToLower(image.Tag)
	if rest == "" {
		rest = "latest"
	}
	parts := strings.FieldsFunc(strings.ReplaceAll(c.tag, "...", "-"), func(r rune) bool { return r == '-' || r == '_' || r == '…' })
	for _, part := range parts {
		var found bool
		rest, found = skipPast(rest, part)
		if !found {
			return false
		}
	}
	return true
}

// skipPast finds a part of a tag, where it does not cut a number short: 0.5.1 is not in 0.5.10.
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
		cutsStart := at > 0 && isDigit(part[0]) && (isDigit(tag[at-1]) || tag[at-1] == '.') && strings.Contains(part, ".")
		cutsEnd := end < len(tag) && isDigit(tag[end-1]) && isDigit(tag[end]) && !isHash
		if !cutsStart && !cutsEnd {
			return tag[end:], true
		}
	}
	return tag, true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
