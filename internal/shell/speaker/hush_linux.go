package speaker

import "github.com/ebitengine/purego"

// hush keeps ALSA from printing many lines when there is no sound card. Its failures still come back as errors.
func hush() {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_NOW)
	if err != nil {
		return
	}
	if setHandler, err := purego.Dlsym(library, "snd_lib_error_set_handler"); err == nil {
		purego.SyscallN(setHandler, purego.NewCallback(func() {}))
	}
}
