"""Writes arrays whose subjects are known, and prints for each its name, its count of labels and of solid elements.

A count of 0 labels means that it is continuous.
"""
import nibabel as nib
import numpy as np

rng = np.random.default_rng(1)
small = (24, 24, 12, 10)
# This is more than is sampled.
large = (64, 64, 32, 20)


def case(name, array, labels, solid):
    np.save(name + ".npy", array)
    print(name + ".npy", labels, solid)


def spots(name, array, low, high, share=7e-4):
    count = int(array.size * share)
    array.flat[rng.choice(array.size, count, replace=False)] = rng.uniform(low, high, count)
    case("spots-" + name, array, 0, count)


spots("bell", rng.normal(100, 5, small), 160, 4000)
spots("counts", rng.poisson(10, small).astype(">u2"), 200, 201)
spots("about-zero", rng.normal(0, 1, small), 20, 30)
spots("slope", np.indices(small)[0] + rng.normal(100, 1, small), 1000, 2000)
spots("rare", rng.normal(100, 5, large).astype("f4"), 300, 400, 2e-6)
spots("constant", np.full(large, 100, "u2"), 500, 3000)

signed = np.zeros(small)
signed[2:6, 2:6, 2:6, 3], signed[12:16, 2:6, 2:6, 3] = 12, -13
case("signed-whole", signed.astype("i2"), 0, 128)
case("signed-noisy", signed + rng.normal(0, 1, small), 0, 128)
case("negative", np.minimum(signed, 0) * rng.uniform(0.3, 1, small), 0, 64)

x, y, _, _ = np.indices(small)
radius = np.hypot(x - 12, y - 12)
body = radius < 7
scan = rng.normal(0, 20, small) + np.where(body, 40, -1000)
for padding in -2000, -32768:
    case(f"padded{padding}", np.where(radius > 12, padding, scan).astype("i2"), 0, body.sum())
case("padded-high", np.where(radius > 12, 65535, scan + 1200).astype("u2"), 0, body.sum())
# Beside a body as small as this, the padding would decide the threshold.
core = radius < 4
padded = np.where(radius > 12, -2000, np.where(core, 40, -1000) + rng.normal(0, 20, small)).astype("i2")
stray = padded.copy()
stray[3, 12, 6, 5], stray[3, 11, 6, 5] = -2500, -1500
case("padded-stray", stray, 0, core.sum())
for second in -1024, -3024:
    ends = padded.copy()
    ends[:, :, [0, -1]] = second
    case(f"padded-ends{second}", ends, 0, core[:, :, 1:-1].sum())
case("padded-both-ways", np.where(x == 0, 32767, padded).astype("i2"), 0, core.sum())
stray = np.where(radius > 12, 1e20, scan)
stray[0, 1, 2, 3] = 1e30
case("padded-high-stray", stray, 0, body.sum())
plain = rng.normal(0, 5, small) + np.where(body, 200, 20)
case("padded-one-corner", np.where(x + y < 9, -1024, plain).astype("i2"), 0, body.sum())
plain[0, 0, 0] = -1024
case("padded-one-voxel", plain.astype("i2"), 0, body.sum())
case("low-air", (scan - 60).astype("i2"), 0, body.sum())
case("clamped-air", np.where(body, scan + 700 * (radius < 2), -1024).astype("i2"), 0, body.sum())
case("mostly-body", rng.normal(0, 20, small) - 1000 * (radius > 11), 0, (radius <= 11).sum())
case("tiny", 1e-6 * body + rng.normal(0, 1e-8, small), 0, body.sum())
hot = body * rng.normal(600, 40, small)
hot[0, 3, 3, 3] = 1e6
case("hot-voxel", hot, 0, body.sum() + 1)

bands = x // 4 * body
for kind in "i2", "u1":
    nib.Nifti1Image(bands * 1.0, np.eye(4), dtype=kind).to_filename(kind + ".nii")
    print(kind + ".nii", 4, body.sum())
case("jitter", bands + rng.normal(0, 1e-5, small), 4, body.sum())
case("ignored", np.where(x == 0, -100, bands), 4, body.sum())
case("wide", (bands.astype("u8") + np.uint64(2**64 - 6)) * body, 4, body.sum())
case("tiles", np.kron(np.arange(1, 145).reshape(6, 6, 2, 2), np.ones((4, 4, 6, 5), "i4")), 144, body.size)
rare = np.zeros(large, "i4")
for label in range(300):
    rare[label % 20 * 3 :, label // 20 * 4 :, :, label % 19][:2, :2, :2] = label + 1
case("small", rare, 300, 2400)
rare[:32], rare[32:], rare[40, 2, 3, 4] = 1, 0, 77
case("rare", rare, 2, rare.size // 2 + 1)
case("five-axes", bands[:, None], 4, body.sum())

for mean in 0.005, 0.05, 0.3, 0.7, 0.95:
    spots(f"photons{mean}", rng.poisson(mean, small).astype("u2"), 40, 80, 2e-3)
spots("photons-one-level", rng.poisson(0.05, small).astype("u1"), 40, 41)
spots("photons-rare", rng.poisson(0.1, large).astype("u1"), 40, 80, 4e-6)
points = np.zeros(small, "u1")
points.flat[rng.choice(points.size, 300, replace=False)] = np.repeat([1, 2, 200], 100)
case("points", points, 3, 300)
