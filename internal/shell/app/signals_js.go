package app

import "os"

var endingSignals = []os.Signal{os.Interrupt}

func isClosedPipe(os.Signal) bool { return false }
