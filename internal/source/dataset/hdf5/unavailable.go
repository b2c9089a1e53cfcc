//go:build !cgo

package hdf5

import (
	"errors"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

func open(string, string) (*dataset.Dataset, error) {
	return nil, errors.New("this build cannot load the HDF5 library; save the array as Zarr or NumPy")
}
