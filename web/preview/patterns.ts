// The generated textures. They are the same on every machine, so that a link draws the same picture.

type Colour = [number, number, number];

/** RGBA bytes, top row first. Each layer is a face of a cube map or a slice of a volume. */
export interface Pattern {
  size: number;
  layers: number;
  pixels: Uint8Array;
}

function paint(size: number, layers: number, colour: (u: number, v: number, layer: number) => Colour): Pattern {
  const pixels = new Uint8Array(size * size * layers * 4).fill(255);
  for (let i = 0; i < size * size * layers; i++) {
    const row = Math.floor(i / size);
    const rgb = colour(((i % size) + 0.5) / size, ((row % size) + 0.5) / size, Math.floor(row / size));
    pixels.set(rgb.map((x) => Math.round(255 * Math.min(Math.max(x, 0), 1))), i * 4);
  }
  return { size, layers, pixels };
}

function mix(a: Colour, b: Colour, t: number): Colour {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t];
}

export function noise(size: number, layers: number): Pattern {
  let state = 0x9e3779b9;
  const pixels = Uint8Array.from({ length: size * size * layers * 4 }, () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 24;
  });
  return { size, layers, pixels };
}

export function checker(): Pattern {
  return paint(256, 1, (u, v) => ((Math.floor(u * 8) + Math.floor(v * 8)) % 2 === 0 ? [0.92, 0.92, 0.92] : [0.16, 0.16, 0.16]));
}

/** Red grows to the right and green to the top. */
export function gradient(): Pattern {
  return paint(256, 1, (u, v) => [u, 1 - v, 1 - u]);
}

function sky([x, y, z]: Colour): Colour {
  const length = Math.hypot(x, y, z);
  const height = y / length;
  if (height < 0) {
    const tile = Math.abs(Math.floor(x / y) + Math.floor(z / y)) % 2;
    return mix([0.8, 0.68, 0.6], tile === 0 ? [0.3, 0.27, 0.27] : [0.14, 0.13, 0.15], Math.min(-height * 5, 1));
  }
  const sun = Math.max((0.6 * x + 0.45 * y + 0.66 * z) / length, 0);
  return mix(mix([0.98, 0.8, 0.66], [0.16, 0.36, 0.78], Math.sqrt(height)), [1, 0.98, 0.9], Math.min(1.4 * sun ** 90, 1));
}

/** An evening sky over a tiled floor, in the order of WebGL's cube faces. */
export function cube(): Pattern {
  return paint(128, 6, (u, v, face) => {
    const [s, t] = [2 * u - 1, 2 * v - 1];
    const directions: Colour[] = [[1, -t, -s], [-1, -t, s], [s, 1, t], [s, -1, -t], [s, -t, 1], [-s, -t, -1]];
    return sky(directions[face] ?? [0, 1, 0]);
  });
}
