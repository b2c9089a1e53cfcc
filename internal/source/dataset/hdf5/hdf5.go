// Package hdf5 reads HDF5, and so netCDF 4, MINC 2 and EMD, through the system's library. That is loaded when a file first needs
// it, so the program builds and starts without it.
package hdf5

import (
	"errors"
	"os"

	"github.com/hypercut/hypercut/internal/source/dataset"
)

// Open opens the dataset that a name gives, or the only volume in the group that it gives.
func Open(f *os.File, name string) (*dataset.Dataset, error) {
	magic := make([]byte, 3)
	if _, err := f.ReadAt(magic, 0); err == nil && string(magic) == "CDF" {
		return nil, errors.New("it is classic netCDF or MINC 1, not HDF5; convert it with nccopy -k nc4, or mincconvert -2")
	}
	return open(f.Name(), name)
}
