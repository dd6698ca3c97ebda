const KINDS = [
  { noun: 'Anchor', category: 'Deck', shape: 'anchor', basePrice: 84 },
  { noun: 'Lantern', category: 'Cabin', shape: 'lantern', basePrice: 32 },
  { noun: 'Compass', category: 'Navigation', shape: 'compass', basePrice: 58 },
  { noun: 'Lifebuoy', category: 'Safety', shape: 'ring', basePrice: 41 },
  { noun: 'Dinghy', category: 'Boats', shape: 'boat', basePrice: 1180 },
  { noun: 'Mug', category: 'Cabin', shape: 'mug', basePrice: 9 },
  { noun: 'Pennant', category: 'Deck', shape: 'flag', basePrice: 14 },
];
const STYLES = [
  'Brass',
  'Storm',
  'Harbour',
  'Nordic',
  'Coastal',
  'Skipper’s',
  'Tidal',
  'Polar',
  'Fjord',
  'Café',
  'Reef',
];
const MATERIALS = ['Brass', 'Stainless steel', 'Oak', 'Enamel', 'Canvas'];
const TAGS = ['handmade', 'saltproof', 'recycled', 'lightweight', 'gift'];
const REVIEWS = [
  'Still sound after a hard winter.',
  'Smaller than it looks, and well made.',
  'Does the job & looks good.',
];
const FIRST_DAY = Date.UTC(2025, 0, 6);
const DAY = 86_400_000;

/** The product with this id, from 1 up. It is worked out from the id alone, so a shop of any size takes no memory. */
function productWithId(id) {
  const kind = KINDS[(id - 1) % KINDS.length];
  const series = Math.floor((id - 1) / (KINDS.length * STYLES.length)) + 1;
  const name = `${STYLES[(id - 1) % STYLES.length]} ${kind.noun}${series > 1 ? ` Mk ${series}` : ''}`;
  const price = (kind.basePrice * 100 + ((id * 37) % 20) * 100 + [0, 50, 95][id % 3]) / 100;
  const material = MATERIALS[id % MATERIALS.length];
  return {
    id,
    sku: `HS-${String(id).padStart(5, '0')}`,
    name,
    category: kind.category,
    price,
    oldPrice: id % 5 === 0 ? Math.ceil(price * 1.25) : null,
    rating: (30 + ((id * 13) % 21)) / 10,
    stock: id % 9 === 0 ? 0 : ((id * 17) % 40) + 1,
    tags: TAGS.filter((_, index) => (id + index * 2) % 5 < 1 + (id % 2)),
    material,
    weightGrams: 150 + ((id * 211) % 4000),
    added: new Date(FIRST_DAY + (id % 360) * DAY).toISOString().slice(0, 10),
    description: `The ${name} is made of ${material.toLowerCase()} and built for years of salt, spray and sun.`,
    reviews: REVIEWS.slice(0, id % 4),
    path: `/products/${id}`,
    image: `/images/${id}.svg`,
  };
}

/** `size` products, listed `pageSize` to a page. */
export function createCatalog(size, pageSize) {
  const slice = (offset, count) =>
    Array.from({ length: Math.max(0, Math.min(count, size - offset)) }, (_, index) =>
      productWithId(offset + index + 1),
    );
  return {
    size,
    pageSize,
    pageCount: Math.max(1, Math.ceil(size / pageSize)),
    slice,
    page: (number) => slice((number - 1) * pageSize, pageSize),
    find: (id) => (id >= 1 && id <= size ? productWithId(id) : null),
  };
}

export const shapeOf = (product) => KINDS[(product.id - 1) % KINDS.length].shape;

export const listPath = (number) => (number === 1 ? '/products' : `/products?page=${number}`);
