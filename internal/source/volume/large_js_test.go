package volume

import (
	"bytes"
	"strings"
	"testing"
)

func TestLargeFilesAreReadIntoMemory(t *testing.T) {
	data := make([]byte, 92*92*92*92)
	data[len(data)-1] = 7
	a, err := openBytes(t, "a.nii", nifti(92, data))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(a.data, data) {
		t.Error("the data differs from the file's")
	}
	err = new(stream).loadLarge(a, maxInBrowser+1)
	if err == nil || !strings.Contains(err.Error(), "the limit in a browser") {
		t.Errorf("too much data gives %v", err)
	}
}
