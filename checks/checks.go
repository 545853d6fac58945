// Package checks lists the built-in rules. Each lives in a folder of its own, with its documentation and fixtures.
package checks

import (
	"github.com/sweeplint/sweeplint/checks/appendonly"
	"github.com/sweeplint/sweeplint/checks/changelogduplicate"
	"github.com/sweeplint/sweeplint/checks/changelogformat"
	"github.com/sweeplint/sweeplint/checks/changeloghistory"
	"github.com/sweeplint/sweeplint/checks/changelogmissing"
	"github.com/sweeplint/sweeplint/checks/changelognewline"
	"github.com/sweeplint/sweeplint/checks/changelogorder"
	"github.com/sweeplint/sweeplint/checks/concurrencyundocumented"
	"github.com/sweeplint/sweeplint/checks/configkey"
	"github.com/sweeplint/sweeplint/checks/descriptionconcurrency"
	"github.com/sweeplint/sweeplint/checks/descriptionimage"
	"github.com/sweeplint/sweeplint/checks/descriptionplaceholder"
	"github.com/sweeplint/sweeplint/checks/duplicatekey"
	"github.com/sweeplint/sweeplint/checks/duplicatepoint"
	"github.com/sweeplint/sweeplint/checks/imagedrift"
	"github.com/sweeplint/sweeplint/checks/imageexists"
	"github.com/sweeplint/sweeplint/checks/imagefloating"
	"github.com/sweeplint/sweeplint/checks/imageplatform"
	"github.com/sweeplint/sweeplint/checks/imagereference"
	"github.com/sweeplint/sweeplint/checks/imagespelling"
	"github.com/sweeplint/sweeplint/checks/imageunpinned"
	"github.com/sweeplint/sweeplint/checks/keyname"
	"github.com/sweeplint/sweeplint/checks/prlink"
	"github.com/sweeplint/sweeplint/checks/prlinkpending"
	"github.com/sweeplint/sweeplint/checks/recipemismatch"
	"github.com/sweeplint/sweeplint/checks/recipereference"
	"github.com/sweeplint/sweeplint/checks/runnerunknown"
	"github.com/sweeplint/sweeplint/checks/schemacheck"
	"github.com/sweeplint/sweeplint/checks/sweeplabel"
	"github.com/sweeplint/sweeplint/checks/sweeplabelmissing"
	"github.com/sweeplint/sweeplint/checks/unusedignore"
	"github.com/sweeplint/sweeplint/checks/yamlsyntax"
	"github.com/sweeplint/sweeplint/lint"
)

// All returns the built-in rules, in the order of the manual.
func All() []*lint.Rule {
	return []*lint.Rule{
		yamlsyntax.Rule,
		duplicatekey.Rule,
		schemacheck.Rule,
		prlink.Rule,
		prlinkpending.Rule,
		changelogorder.Rule,
		changeloghistory.Rule,
		changelognewline.Rule,
		changelogformat.Rule,
		changelogduplicate.Rule,
		configkey.Rule,
		changelogmissing.Rule,
		appendonly.Rule,
		concurrencyundocumented.Rule,
		descriptionconcurrency.Rule,
		descriptionimage.Rule,
		descriptionplaceholder.Rule,
		imagereference.Rule,
		imagespelling.Rule,
		imageunpinned.Rule,
		imagefloating.Rule,
		imageexists.Rule,
		imagedrift.Rule,
		imageplatform.Rule,
		runnerunknown.Rule,
		keyname.Rule,
		duplicatepoint.Rule,
		recipereference.Rule,
		recipemismatch.Rule,
		sweeplabel.Rule,
		sweeplabelmissing.Rule,
		unusedignore.Rule,
	}
}
