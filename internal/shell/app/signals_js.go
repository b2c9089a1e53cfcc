package app

import "os"

// A page gets no signals.
var endingSignals []os.Signal

func surviveClosedPipes() {}
