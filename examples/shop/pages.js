import { listPath } from './catalog.js';
import { markup, scriptJson } from './markup.js';

const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const longDate = new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeZone: 'UTC' });

export function layout(title, content, head = null) {
  return markup`<!doctype html>
<html lang="en-US">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="Gear for small boats and the people on them.">
<meta property="og:title" content="${title}">
<title>${title} · Harbour Supply</title>
<link rel="stylesheet" href="/style.css">
<link rel="icon" href="/images/logo.svg">
<link rel="alternate" type="application/rss+xml" title="New products" href="/feed.xml">
${head}
</head>
<body>
<header class="site">
  <a class="brand" href="/"><img src="/images/logo.svg" alt="" width="40" height="30">Harbour Supply</a>
  <nav><a href="/products">Products</a><a href="/about">About</a><a href="/cart">Cart</a></nav>
</header>
<main>
${content}
</main>
<footer>An example shop. Nothing here is for sale.</footer>
</body>
</html>
`;
}

export function homePage(catalog) {
  return layout(
    'Home',
    markup`<section class="hero">
  <h1>Gear for small boats</h1>
  <p>${catalog.size} things that last, from anchors to mugs.</p>
  <a class="button" href="/products">See all products</a>
</section>`,
  );
}

function prices(product) {
  const oldPrice = product.oldPrice && markup` <del class="old-price">${dollars.format(product.oldPrice)}</del>`;
  return markup`<p class="prices"><span class="price">${dollars.format(product.price)}</span>${oldPrice}</p>`;
}

function availability(product) {
  return product.stock > 0
    ? markup`<span class="stock">${product.stock} in stock</span>`
    : markup`<span class="stock sold-out">Sold out</span>`;
}

function productCard(product) {
  return markup`<article class="product" data-id="${product.id}">
  <img src="${product.image}" alt="${product.name}" width="240" height="180">
  <h3><a href="${product.path}">${product.name}</a></h3>
  ${prices(product)}
  <p class="facts"><span class="rating">${product.rating.toFixed(1)}</span> ${availability(product)}</p>
  <ul class="tags">${product.tags.map((tag) => markup`<li class="tag">${tag}</li>`)}</ul>
</article>
`;
}

export function listPage(catalog, number) {
  return layout(
    `Products, page ${number}`,
    markup`<h1>Products</h1>
<section class="products">
${catalog.page(number).map(productCard)}</section>
<nav class="pager">
  ${number > 1 && markup`<a class="previous" rel="prev" href="${listPath(number - 1)}">Previous</a>`}
  <span>Page ${number} of ${catalog.pageCount}</span>
  ${number < catalog.pageCount && markup`<a class="next" rel="next" href="${listPath(number + 1)}">Next</a>`}
</nav>`,
  );
}

export function detailPage(product) {
  const structuredData = {
    '@context': 'https://schema.org',
    '@type': 'Product',
    name: product.name,
    sku: product.sku,
    offers: { '@type': 'Offer', price: product.price, priceCurrency: 'USD' },
  };
  return layout(
    product.name,
    markup`<article class="detail">
  <img src="${product.image}" alt="${product.name}" width="480" height="360">
  <div>
    <h1>${product.name}</h1>
    ${prices(product)}
    <p class="description">${product.description}</p>
    <dl class="specs">
      <dt>SKU</dt><dd class="sku">${product.sku}</dd>
      <dt>Category</dt><dd class="category">${product.category}</dd>
      <dt>Material</dt><dd>${product.material}</dd>
      <dt>Weight</dt><dd>${product.weightGrams} g</dd>
      <dt>Added</dt><dd><time datetime="${product.added}">${longDate.format(new Date(product.added))}</time></dd>
    </dl>
    <form action="/cart">
      <input type="hidden" name="add" value="${product.id}">
      <label>Quantity <input type="number" name="quantity" value="1" min="1"></label>
      <button class="button">Add to cart</button> ${availability(product)}
    </form>
  </div>
</article>
<h2>Reviews</h2>
${product.reviews.length === 0 && markup`<p>No reviews yet.</p>`}
${product.reviews.map((review) => markup`<blockquote class="review">${review}</blockquote>`)}`,
    markup`<script type="application/ld+json">${scriptJson(structuredData)}</script>`,
  );
}

export function aboutPage() {
  return layout(
    'About',
    markup`<h1>About</h1>
<p>Harbour Supply is a small site to point a crawler at. It is the same on every run.</p>
<h2>Shipping</h2>
<table class="shipping">
  <tr><th>Region<th>Days<th>Price
  <tr><td>Coast<td>2<td>$4.50
  <tr><td>Inland<td>4<td>$7.00
  <tr><td>Islands<td>9<td>$18.25
</table>`,
  );
}

export const cartPage = () => layout('Cart', markup`<h1>Cart</h1><p>Your cart is empty.</p>`);

export const notFoundPage = () => layout('Not found', markup`<h1>Not found</h1><p>There is no such page.</p>`);
