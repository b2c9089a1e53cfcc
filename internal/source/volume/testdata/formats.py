"""Writes files with whichever of tifffile, zarr, h5py, netCDF4 and Teem there are, and lists them in cases.json.

A case has the array that the same library reads back, or words of the line that must refuse the file.
"""
import importlib
import itertools
import json
import shutil
import subprocess

import numpy as np

rng = np.random.default_rng(1)
cases = []
INTEGERS = "u1 i1 u2 i2 u4 i4 u8 i8".split()
TYPES = INTEGERS + ["f2", "f4", "f8"]
SHAPE = (3, 4, 21, 35)


def optional(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def values(dtype, shape=SHAPE):
    """Noise over the type's whole range, with runs and repeats for the compressors to find."""
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        a = rng.random(shape) < 0.3
    elif dtype.kind == "f":
        a = rng.normal(0, 300, shape)
        a.flat[5], a.flat[6] = np.nan, -np.inf
    else:
        a = rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype.newbyteorder("="), endpoint=True)
    a[1:, ..., 8:20] = a[:1, ..., 8:9]
    a[-1] = a[0]
    return a.astype(dtype)


def name(ending):
    return f"{len(cases)}{ending}"


def case(file, want, **more):
    np.save(f"{len(cases)}.want.npy", want)
    cases.append(dict(file=file, want=f"{len(cases)}.want.npy", **more))


def refused(file, words, **more):
    cases.append(dict(file=file, refusal=words, **more))


# This is how a series of stacks, with pixels of 0.5 µm and pages 1.25 µm apart, stands.
STACKS = dict(axes="wzyx", spacing=[1, 2.5, 1, 1], cell="0.5 µm", when="t = 0 to 8 s")
SPACE = ((1, "z", 1.25), (2, "y", 0.5), (3, "x", 0.5))


def tiffs(tifffile, codecs):
    def write(a, take=(), more={}, **options):
        file = name(options.pop("ending", ".tif"))
        options.setdefault("photometric", "minisblack")
        tifffile.imwrite(file, a, **options)
        case(file, tifffile.imread(file)[take], **more)

    for dtype, order, big in itertools.product(TYPES + ["?"], "<>", (False, True)):
        write(values(dtype), byteorder=order, bigtiff=big, rowsperstrip=8)
    methods = ["zlib"] + (["lzw", "packbits", "zstd", 32946] if codecs else [])
    for method, dtype, order, tiled in itertools.product(methods, ["u1", "i2", "u4", "f4", "f8"], "<>", (False, True)):
        layout = dict(tile=(16, 32)) if tiled else dict(rowsperstrip=5)
        write(values(dtype), compression=method, byteorder=order, **layout)
        if method != "packbits" and (codecs or dtype[0] != "f"):
            write(values(dtype), compression=method, predictor=True, byteorder=order, **layout)
    for channel in range(3):
        rgb = dict(photometric="rgb", more=dict(channel=channel), compression="zlib", predictor=True)
        write(values("u1", (5, 9, 11, 3)), np.s_[..., channel], **rgb)
        write(values("u2", (2, 5, 3, 9, 11)), np.s_[:, :, channel], planarconfig="separate", **rgb)
    five = values("u2", (3, 4, 2, 21, 35))
    fiji = dict(axes="TZCYX", spacing=1.25, unit="um", finterval=4)
    for truncate in (False, True):
        write(five, np.s_[:, :, 1], dict(STACKS, channel=1), imagej=True, resolution=(2, 2), metadata=fiji, truncate=truncate)
    ome = dict(PhysicalSizeX=0.5, PhysicalSizeY=0.5, PhysicalSizeZ=1250, PhysicalSizeZUnit="nm", TimeIncrement=4)
    write(five, np.s_[:, :, 1], dict(STACKS, channel=1), ending=".ome.tif", metadata=dict(ome, axes="TZCYX"))
    write(five.transpose(2, 1, 0, 3, 4), np.s_[1], dict(axes="zwyx", channel=1), ending=".ome.tif", metadata=dict(axes="CZTYX"))
    write(values("f4", (6, 7, 8)), more=dict(axes="zyx"), metadata=None)
    with tifffile.TiffWriter(file := name(".ome.tif")) as pyramid:
        a = values("u2", (2, 3, 64, 64))
        pyramid.write(a, subifds=1, tile=(16, 16), photometric="minisblack", metadata=dict(axes="TZYX"))
        pyramid.write(a[..., ::2, ::2], subfiletype=1, tile=(16, 16), photometric="minisblack")
    case(file, tifffile.imread(file))
    with tifffile.TiffWriter(file := name(".ome.tif")) as positions:
        positions.write(values("u1"), photometric="minisblack")
        positions.write(values("f4", (5, 6, 22)), photometric="minisblack", metadata=dict(axes="ZYX"))
    case(file, tifffile.imread(file, series=1), array="1")
    refused(file, "0 to 1", array="2")
    with tifffile.TiffWriter(file := name(".tif")) as appended:
        for page in values("u2", (5, 6, 22)):
            appended.write(page)
    case(file, tifffile.imread(file, key=range(5)))
    tifffile.imwrite(file := name(".tif"), values("u1", (9, 11)))
    refused(file, "2 dimensions")
    tifffile.imwrite(file := name(".tif"), np.zeros(SHAPE, "c8"), photometric="minisblack")
    refused(file, "format 6")
    tifffile.imwrite(file := name(".tif"), five, imagej=True, metadata=fiji)
    refused(file, "0 to 1", channel=2)
    if codecs:
        tifffile.imwrite(file := name(".tif"), values("u1"), compression="jpeg", photometric="minisblack")
        refused(file, "JPEG")


def multiscales(version):
    axes = [dict(name="t", type="time", unit="second"), dict(name="c", type="channel")]
    axes += [dict(name=letter, type="space", unit="micrometer") for letter in "zyx"]
    scales = [[4, 1, 1.25, 0.5 * f, 0.5 * f] for f in (1, 2)]
    levels = [dict(path=str(i), coordinateTransformations=[dict(type="scale", scale=s)]) for i, s in enumerate(scales)]
    return [dict(version=version, axes=axes, datasets=levels)]


def zarr2(zarr, numcodecs):
    def write(a, part=..., **options):
        options.setdefault("chunks", (2, 3, 16, 32))
        zarr.open(file := name(".zarr"), mode="w", shape=a.shape, dtype=a.dtype, **options)[part] = a[part]
        case(file, zarr.open(file)[:])

    for dtype, order, layout in itertools.product(TYPES + ["?"], "<>", "CF"):
        write(values(order + dtype), order=layout, dimension_separator="./"[layout == "F"])
    for method, shuffle, dtype in itertools.product(numcodecs.blosc.list_compressors(), (0, 1, 2), ["u1", "i2", "f4", "f8"]):
        write(values(dtype), compressor=numcodecs.Blosc(method, 5, shuffle))
    for method in ("blosclz", "lz4"):
        write(np.tile(values("u2", (3, 9, 41, 35)), 30)[..., :1000], chunks=(3, 9, 41, 999), compressor=numcodecs.Blosc(method, 9, 1))
    for compressor in (None, numcodecs.Zstd(), numcodecs.GZip(), numcodecs.Zlib(), numcodecs.BZ2(), numcodecs.LZ4()):
        write(values("f4"), compressor=compressor)
    write(values("i4"), filters=[numcodecs.Delta("i4"), numcodecs.Shuffle(4)])
    for dtype, fill in (("f4", np.nan), (">f8", -np.inf), ("f2", 1.5), ("i2", -7), ("u8", 2**64 - 1)):
        write(values(dtype), np.s_[:2, :3], fill_value=fill)
    group, five = zarr.open_group(file := name(".ome.zarr"), mode="w"), values("u2", (3, 2, 4, 22, 36))
    group.array("0", five, chunks=(1, 2, 2, 8, 8))
    group.array("1", five[..., ::2, ::2], chunks=(1, 1, 2, 8, 8))
    group.attrs["multiscales"] = multiscales("0.4")
    case(file, group["0"][:, 1], channel=1, **STACKS)
    case(file, group["1"][:, 0], array="1", cell="1 µm")
    refused(file, "no array", array="9")
    group, packed = zarr.open_group(file := name(".zarr"), mode="w"), rng.integers(-3, 99, SHAPE, "i2")
    for axis, places, unit in (("time", [0, 1, 8], "s"), *((n, np.arange(SHAPE[i]) * s, "um") for i, n, s in SPACE)):
        group.array(axis, places).attrs.update(units=unit)
    group.array("v", packed, fill_value=-3).attrs.update(_ARRAY_DIMENSIONS=["time", *"zyx"], scale_factor=0.25, add_offset=10)
    case(file, np.where(packed == -3, np.nan, packed / 4 + 10), **STACKS)
    zarr.array(values("f4"), store=(file := name(".zarr")), compressor=numcodecs.LZMA())
    refused(file, "lzma")
    zarr.array(five, store=(file := name(".zarr")))
    refused(file, "--channel")
    case(file, five[:, 1], channel=1)


def zarr3(zarr):
    from zarr import codecs

    def write(a, part=..., more={}, **options):
        zarr.create_array(file := name(".zarr"), shape=a.shape, dtype=a.dtype, chunks=(2, 2, 8, 16), **options)[part] = a[part]
        case(file, zarr.open_array(file)[:], **more)

    for dtype, order in itertools.product(TYPES + ["?"], ("little", "big")):
        write(values(dtype), serializer=codecs.BytesCodec(endian=order))
    compressors = [None, codecs.GzipCodec(), codecs.ZstdCodec(checksum=True), [codecs.ZstdCodec(), codecs.Crc32cCodec()]]
    compressors += [codecs.BloscCodec(cname=c, shuffle=s) for c in ("lz4", "zstd") for s in ("shuffle", "bitshuffle")]
    for compressor, end in itertools.product(compressors, (None, "start", "end")):
        write(values("f4"), compressors=compressor, shards=end and dict(shape=(2, 4, 16, 32), index_location=end))
    write(values("i2"), filters=[codecs.TransposeCodec(order=(2, 0, 3, 1))])
    write(values("f4"), np.s_[:2, :2, :8], fill_value=np.nan, shards=(2, 4, 16, 32))
    write(values("u1"), chunk_key_encoding=dict(name="v2", separator="."))
    write(values("u1"), dimension_names=["z", "time", "x", "y"], more=dict(axes="zwxy"))
    write(values("f8"), zarr_format=2)
    group, five = zarr.open_group(file := name(".ome.zarr"), mode="w"), values("u2", (3, 2, 4, 22, 36))
    group.create_array("0", data=five, chunks=(1, 1, 2, 8, 8), shards=(1, 2, 4, 16, 16))
    group.create_array("1", data=five[..., ::2, ::2])
    group.attrs["ome"] = dict(version="0.5", multiscales=multiscales("0.5"))
    case(file, group["0"][:, 1], channel=1, **STACKS)


def hdf5(h5py, plugins):
    def write(a, part=..., **options):
        with h5py.File(file := name(".h5"), "w") as f:
            f.create_dataset("a/b", a.shape, a.dtype, **options)[part] = a[part]
            f["note"] = [1, 2]
        with h5py.File(file) as f:
            case(file, f["a/b"][:])

    for dtype, order, chunks in itertools.product(TYPES + ["?"], "<>", (None, (2, 3, 16, 32))):
        write(values(order + dtype), chunks=chunks)
    for method, shuffle, sums in itertools.product((None, "gzip", "lzf"), (False, True), (False, True)):
        write(values("f4"), chunks=(2, 3, 16, 32), compression=method, shuffle=shuffle, fletcher32=sums)
    for method in ("gzip", "lzf"):
        write(values("i2"), np.s_[:2], chunks=(2, 3, 16, 32), compression=method, fillvalue=-9)
    write(values("i4") // 4, scaleoffset=0)
    for plugin in (plugins.Blosc(), plugins.Zstd()) if plugins else ():
        write(values("u2"), chunks=(2, 3, 16, 32), **plugin)
    with h5py.File(file := name(".h5"), "w") as f:
        f["one"], f["deep/two"], f["words"] = values("u2"), values("f4"), np.zeros((2, 2, 2), "S3")
        f["one"].attrs["element_size_um"] = [1.25, 0.5, 0.5]
        case(file, f["one"][:], array="one", axes="wzyx", spacing=[1, 2.5, 1, 1], cell="0.5 µm")
        case(file, f["deep/two"][:], array="/deep", axes="xyzw")
    refused(file, '"deep/two", "one"')
    refused(file, "text", array="words")


def netcdf(netCDF4):
    with netCDF4.Dataset(file := name(".nc"), "w") as f:
        for axis, count, step, unit in zip(("time", "z", "y", "x"), SHAPE, (4, 1.25, 0.5, 0.5), ("s", "um", "um", "um")):
            f.createDimension(axis, count)
            f.createVariable(axis, "f8", axis)[:] = np.arange(count) * step
            f[axis].units = unit
        v = f.createVariable("v", "i2", ("time", "z", "y", "x"), zlib=True, fill_value=-1)
        v.scale_factor, v.add_offset = 0.25, 10.0
        v[:2] = rng.integers(0, 99, (2,) + SHAPE[1:])
        f.createVariable("gaps", "f4", v.dimensions)[:2] = np.where(rng.random((2,) + SHAPE[1:]) < 0.5, 1e20, 2)
        f["gaps"].missing_value = np.float32(1e20)
        f.createVariable("bytes", "i1", v.dimensions)[:] = values("i1")
        f["bytes"]._Unsigned = "true"
    for variable in ("v", "gaps", "bytes"):
        case(file, netCDF4.Dataset(file)[variable][:].astype("f8").filled(np.nan), array=variable, **STACKS)


def nrrds(unu):
    kinds = dict(zip(INTEGERS + ["f4", "f8"], "uint8 int8 uint16 int16 uint32 int32 uint64 int64 float double".split()))

    def run(*words):
        subprocess.run([unu, *map(str, words)], check=True, capture_output=True)

    def make(a, *options):
        a.T.tofile("in.raw")
        run("make", "-i", "in.raw", "-t", kinds[a.dtype.str[1:]], "-s", *a.shape, "-en", "little", *options, "-o", "in.nrrd")

    def read(file, like):
        run("save", "-i", file, "-f", "nrrd", "-e", "raw", "-en", "little", "-o", "back.nhdr")
        return np.fromfile("back.raw", like.dtype).reshape(like.shape, order="F")

    def write(a, *options, take=(), encoding="gzip", order="little", ending=".nrrd", **more):
        make(a, *options)
        run("save", "-i", "in.nrrd", "-f", "nrrd", "-e", encoding, "-en", order, "-o", file := name(ending))
        case(file, read(file, a)[take], **more)

    for dtype, encoding in itertools.product(kinds, ("raw", "ascii", "hex", "gzip", "bzip2")):
        for order, ending in (("little", ".nrrd"), ("big", ".nhdr")):
            write(values(dtype, (5, 4, 3, 22)), encoding=encoding, order=order, ending=ending)
    write(values("u1", (3, 5, 6, 22)), "-k", "RGB-color", "domain", "domain", "domain", take=2, channel=2)
    space = ["-spc", "LPS", "-orig", "(1,2,3)", "-dirs", "none (0,0,3) (2,0,0) (0,2,0)", "-k", "list", "space", "space", "space"]
    write(values("i2"), *space, axes="wyxz", spacing=[1, 1.5, 1, 1], cell="2 mm", letters="R")
    write(values("f4"), "-sp", 4, 1.25, 0.5, 0.5, "-u", "s", "um", "um", "um", "-l", "t", "z", "y", "x", **STACKS)
    a = values("i2")
    for i in range(a.shape[-1]):
        with open(f"part{i:02}.raw", "wb") as f:
            f.write(b"a line\nxx" + a[..., i].T.tobytes())
    head = "NRRD0005\r\n# By hand\r\ntype: short\r\ndimension: 4\r\nsizes: 3 4 21 35\r\nendian: little\r\nencoding: raw\r\n"
    listed = "byte skip: -1\ndata file: LIST\n" + "".join(f"part{i:02}.raw\n" for i in range(35))
    for tail in ("line skip: 1\nbyte skip: 2\ndata file: part%02d.raw 0 34 1\n", listed):
        with open(file := name(".nhdr"), "w") as f:
            f.write(head + tail)
        case(file, read(file, a))
    with open(file := name(".nhdr"), "w") as f:
        f.write(head + "data file: gone.raw\n")
    refused(file, "gone.raw")


tiffs(optional("tifffile"), optional("imagecodecs"))
if optional("zarr").__version__ < "3":
    zarr2(optional("zarr"), optional("numcodecs"))
    nrrds(shutil.which("teem-unu") or "unu")
    netcdf(optional("netCDF4"))
else:
    zarr3(optional("zarr"))
hdf5(optional("h5py"), optional("hdf5plugin"))
with open("cases.json", "w") as f:
    json.dump(cases, f)
