// The main list of each saved page that has one, model-labelled. Those held out were not looked at while tuning.

export const TUNED_LABELS = {
  'books-17.html': '.product_pod',
  'readability-aclu.html': '.comment-content',
  'readability-lifehacker-post-comment-load.html': 'article.js_reply',
  'topsites-10.html': 'article.badge-entry-container',
  'topsites-108.html': 'div.card',
  'topsites-109.html': '.ml-item',
  'topsites-115.html': 'figure:has(.story-caption)',
  'topsites-65.html': '.hl-item',
  'topsites-50.html': 'li:has(> .summary)',
  'trafcache-blog.wordpress.com.diverse.html': 'li.comment',
  'trafcache-ebrosia.de.zinfandel.html': '.product--box',
};

export const HELD_OUT_LABELS = {
  'readability-pixnet.html': 'ul.single-post',
  'readability-wordpress.html': '.epoch-comment-body',
  'topsites-106.html': '.cards > .post',
  'topsites-112.html': '.blogroll > li',
  'topsites-116.html': 'article.card',
  'topsites-124.html': '.colsubj > a, .colr > a',
  'topsites-31.html': 'li:has(h2 > .link-title)',
  'topsites-56.html': '.list_feed > li',
  'trafcache-lady50plus.de.sekre.html': '.comment-body',
  'trafcache-zeit.de.zugverkehr.html': 'article.comment',
};
