package imageplatform

import (
	"fmt"
	"path"
	"slices"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// checkMaker reports an image that is built for another maker's GPUs.
// Images in additional-settings are exempt, since such an image may run a client, which needs no GPU.
func checkMaker(pass *lint.Pass, use sweep.ImageUse) {
	built := use.Image.GPUMaker()
	needed, guessed := makerOf(use.Config)
	if use.Field != "image" || built == "" || needed == "" || built == needed {
		return
	}
	pass.Report(lint.Problem{
		At:      use.At,
		Related: use.Config.Runner.Span(),
		Key:     use.Config.Key,
		Value:   use.Image.Name() + string(needed),
		Message: fmt.Sprintf("%s is built for %s GPUs, and runner %s has %s GPUs, so the server would not start",
			use.Image.Name(), built, use.Config.Runner.Value, needed),
		Help:     makerHelp(lint.Side.Of(pass), use, needed),
		Advisory: guessed || !use.Image.Origin().Official,
	})
}

// makerOf returns the GPU maker that a config's runner label names.
// For an unknown GPU model, it guesses from the master's file name.
func makerOf(config *sweep.Config) (maker imageref.Maker, guessed bool) {
	if maker := config.GPUMaker(); maker != "" {
		return maker, false
	}
	switch path.Base(config.Block.File.Path) {
	case "amd-master.yaml":
		return imageref.AMD, true
	case "nvidia-master.yaml":
		return imageref.NVIDIA, true
	}
	return "", false
}

func makerHelp(view lint.View, use sweep.ImageUse, needed imageref.Maker) string {
	help := fmt.Sprintf("use the build for %s", needed)
	if view.Change() == nil || view.Change().Before(use.Config.Key) == nil {
		return help
	}
	old, err := imageref.Parse(view.Change().Before(use.Config.Key).Image.Value)
	if likely, found := old.WithVersionOf(use.Image); err == nil && found && likely.GPUMaker() == needed {
		return help + ", which is likely " + likely.String()
	}
	return help
}

// checkEngine reports a config that uses another engine's official image.
// Images in additional-settings are exempt, since such an image may serve a role that runs another engine.
func checkEngine(pass *lint.Pass, use sweep.ImageUse) {
	framework := use.Config.Framework
	contained := use.Image.Origin().Engine
	needed := srt.EngineOf(framework.Value)
	if use.Field != "image" || contained == "" || needed == "" {
		return
	}
	if contained == needed || servesOneRole(use.Config, contained, needed) {
		return
	}
	pass.Report(lint.Problem{
		At:      use.At,
		Related: framework.Span(),
		Key:     use.Config.Key,
		Value:   use.Image.Name() + needed,
		Message: fmt.Sprintf("%s is an official image of %s, and the config's framework is %s, so the server would not start",
			use.Image.Name(), contained, framework.Value),
		Help: "use an image of " + needed + ", or correct framework",
		// An engine without an official image may be installed into another engine's image.
		Advisory: !imageref.HasOfficialImage(needed),
	})
}

// servesOneRole reports whether a recipe runs the image's engine in one role, and the config's engine in a role with its own
// container.
func servesOneRole(config *sweep.Config, contained, needed string) bool {
	return slices.ContainsFunc(config.Bindings(), func(b sweep.Binding) bool {
		roles := b.Recipe.Roles()
		return slices.ContainsFunc(roles, func(role srt.Role) bool { return role.Engine == contained }) &&
			slices.ContainsFunc(roles, func(role srt.Role) bool { return role.Engine == needed && role.Container.IsSet() })
	})
}
