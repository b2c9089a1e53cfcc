"""Writes arrays with NumPy and nibabel into the working folder, each beside what those read it as.

NAME.want is a line of the shape, and then float64 values in C order, in the lattice's axes.
"""
import itertools

import nibabel as nib
import numpy as np

rng = np.random.default_rng(4)


def want(name, array):
    with open(name + ".want", "wb") as f:
        f.write(" ".join(map(str, (array.shape + (1,))[:4])).encode() + b"\n")
        f.write(np.ascontiguousarray(array, "<f8").tobytes())


def numbers(kind, shape=(5, 4, 3, 2)):
    dtype = np.dtype(kind)
    if dtype.kind in "iu":
        info = np.iinfo(dtype)
        return rng.integers(info.min, info.max, shape, dtype=dtype.newbyteorder("=")).astype(dtype)
    array = rng.normal(size=shape)
    if dtype.kind == "b":
        return array > 0
    array.flat[:4] = np.nan, np.inf, -np.inf, 3e-6
    return array.astype(dtype)


kinds = "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8".split()
for kind, (end, word), order, version in itertools.product(kinds, {"<": "le", ">": "be"}.items(), "CF", (1, 2, 3)):
    name, array = f"{kind}-{word}-{order}{version}.npy", np.asarray(numbers(end + kind, (5, 4, 3, 2)[: 3 + version % 2]), order=order)
    with open(name, "wb") as f:
        np.lib.format.write_array(f, array, (version, 0))
    want(name, np.load(name))

for name, save in {"stored.npz": np.savez, "packed.npz": np.savez_compressed}.items():
    array = numbers("f4")
    save(name, times=np.arange(3), field=array)
    want(name, array)

for i, (kind, image, end) in enumerate(itertools.product("u1 i1 i2 u2 i4 u4 f4 f8".split(), (nib.Nifti1Image, nib.Nifti2Image), "<>")):
    name, header = f"{i}.nii" + ".gz" * (i % 3 == 0), image.header_class(endianness=end)
    header.set_data_dtype(kind)
    # Floats stored as integers get a slope and an intercept.
    image(rng.normal(size=(5, 4, 3, 2)) * 9 + 40, np.diag([-2, 3, 1, 1]), header).to_filename(name)
    want(name, nib.load(name).get_fdata())

# In every orientation, by either of the header's two transforms. Right goes along x, up along y and back along z.
for i, (order, signs) in enumerate(itertools.product(itertools.permutations(range(3)), itertools.product((1, -1), repeat=3))):
    affine, name = np.eye(4), f"oriented-{i}.nii"
    tilt = nib.eulerangles.euler2mat(0.1, 0.2, -0.1)
    affine[:3, :3] = tilt @ np.eye(3)[:, order] @ np.diag(np.multiply(signs, (0.5, 1, 1.5)))
    image = nib.Nifti1Image(numbers("i2"), None)
    (image.set_qform if i % 3 else image.set_sform)(affine, 1)
    image.to_filename(name)
    canonical = nib.as_closest_canonical(nib.load(name))
    array = canonical.get_fdata()
    for axis, spacing in enumerate(nib.affines.voxel_sizes(canonical.affine)):
        array = array.repeat(round(spacing / 0.5), axis)
    want(name, array.transpose(0, 2, 1, 3)[:, :, ::-1])
