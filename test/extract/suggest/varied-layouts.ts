// More pages, in the same form as theme-layouts.ts. The names of their fields are free.
import {
  clock,
  columns,
  day,
  facets,
  link,
  links,
  megaMenu,
  page,
  pick,
  price,
  prose,
  sometimes,
  teasers,
  times,
  user,
  words,
} from './filler.js';

const int = (select) => ({ select, type: 'int' });
const number = (select) => ({ select, type: 'number' });
const href = (select) => ({ select, attr: 'href', type: 'url' });

export const VARIED_LAYOUTS = {
  'forum: topics that are each a list, under sub-forums': () => [
    'ul.topic',
    page(`<ul class="bbp-forums"><li class="bbp-body">${times(3, (i) => `<ul class="forum"><li class="bbp-forum-info"><a href="/f/${i}">${words(2)}</a><div>${words(12)}</div><li class="bbp-forum-topic-count">${pick(1, 99)}<li class="bbp-forum-freshness">${link(day())}</ul>`)}</ul>
      <ul class="bbp-topics"><li class="bbp-header"><ul><li>Topic<li>Voices<li>Last Post</ul><li class="bbp-body">${times(15, (i) => `<ul id="bbp-topic-${i}" class="${i % 2 ? 'odd' : 'even'} post-${i} topic type-topic"><li class="bbp-topic-title"><a class="bbp-topic-permalink" href="/topic/${i}">${words(3, 8)}</a><p class="bbp-topic-meta">Started by: <a href="/users/${pick(1, 99)}"><span class="bbp-author-name">${user()}</span></a></p><li class="bbp-topic-voice-count">${pick(1, 9)}<li class="bbp-topic-freshness"><a href="/topic/${i}#last">${day()}</a></ul>`)}</ul><div class="bbp-pagination-links"><span class="page-numbers current">1</span><a class="next page-numbers" href="/page/2/">→</a></div>`),
    '/page/2/',
    {
      title: '.bbp-topic-permalink',
      url: href('a'),
      author: '.bbp-author-name',
      voices: int('.bbp-topic-voice-count'),
    },
  ],
  'forum: a first post apart from its replies': () => [
    '.blockpost',
    page(
      `${links(8)}<p class="pagelink"><strong class="item1">1</strong> <a href="?id=4&p=2">2</a> <a rel="next" href="?id=4&p=2">Next</a></p>${times(7, (i) => `<div id="p${i}" class="blockpost ${i % 2 ? 'rowodd' : 'roweven'} ${i === 1 ? 'firstpost blockpost1' : ''}"><h2><span><span class="conr">#${i}</span> <a href="?pid=${i}">${day()} ${clock()}</a></span></h2><div class="box"><div class="postleft"><dl><dt><strong>${user()}</strong><dd class="usertitle">Member<dd><span>Posts: ${pick(1, 900)}</span></dl></div><div class="postright"><h3>${i > 1 ? 'Re: ' : ''}A leaking keel</h3><div class="postmsg">${prose(i, '<p>')}</div>${sometimes(2, i, `<div class="postsignature"><hr><p>${words(9)}</p></div>`)}</div></div></div>`)}`,
    ),
    '?id=4&p=2',
    { author: 'dt', message: '.postmsg' },
  ],
  'forum: rows of data items beside recent activity': () => [
    '.ipsDataItem[data-rowid]',
    page(`<div id="ipsLayout_mainArea"><h1>${words(2)}</h1><ol class="ipsDataList">${times(12, (i) => `<li class="ipsDataItem" data-rowid="${i}"><div class="ipsDataItem_main"><h4 class="ipsDataItem_title">${sometimes(6, i, '<span class="ipsBadge">Pinned</span>')}<span class="ipsType_break"><a href="/topic/${i}"><span>${words(3, 8)}</span></a></span></h4><div class="ipsDataItem_meta">By <a href="/profile/${pick(1, 99)}">${user()}</a>, <time datetime="2026-03-1${i % 9}T10:00:00Z">${day()}</time></div></div><ul class="ipsDataItem_stats"><li><span class="ipsDataItem_stats_number">${pick(2, 90)}</span> <span class="ipsDataItem_stats_type">replies</span><li><span class="ipsDataItem_stats_number">${pick(2, 900)}</span> <span class="ipsDataItem_stats_type">views</span></ul></li>`)}</ol></div>
      <div id="ipsLayout_sidebar"><ul class="ipsDataList">${times(10, () => `<li class="ipsDataItem"><div class="ipsDataItem_main">${link(words(5))}<p>${words(30, 60)}</p></div></li>`)}</ul></div>`),
    undefined,
    { title: 'h4 a', url: href('h4 a'), author: '.ipsDataItem_meta a', replies: int('.ipsDataItem_stats_number') },
  ],
  'forum: coloured rows in nested tables with advertisements': () => [
    'tr[bgcolor]:has(font > a)',
    page(
      `<table><tr><td width=150>${times(25, () => `<font size=1>${link()}</font><br>`)}<td><table><tr><td><table><tr bgcolor="#336"><td><b>Topic</b><td><b>Starter</b><td><b>Replies</b><td><b>Last</b>${times(20, (i) => `${sometimes(8, i, `<tr><td colspan=4>${link(words(10))}</tr>`)}<tr bgcolor="${i % 2 ? '#eee' : '#fff'}"><td><font size=2><a href="read.cgi?t=${i}">${words(3, 7)}</a></font><td><font size=2>${user()}</font><td><font size=2>${pick(0, 60)}</font><td><font size=1>${day()}</font></tr>`)}</table></table><a href="list.cgi?o=20">Older &gt;&gt;</a></table>`,
    ),
    'list.cgi?o=20',
    { title: 'a', url: href('a'), starter: 'td:nth-child(2)', replies: int('td:nth-child(3)') },
  ],
  'forum: three posts in utility classes': () => [
    '[data-post]',
    page(
      `<div class="flex"><div class="w-64 border-r">${links(20)}</div><div class="flex-1"><h1 class="text-2xl">${words(6)}</h1>${times(3, (i) => `<div data-post class="mb-4 rounded border p-4"><div class="flex gap-2"><img class="h-8 w-8" src="/a/${i}.png"><a class="font-bold" href="/u/${i}">${user()}</a><span class="text-sm">${day()}</span></div><div class="prose mt-2">${prose(i, '<p>')}</div></div>`)}</div><div class="w-72">${teasers('p-2', 6)}</div></div>`,
    ),
    undefined,
    { author: 'a', date: { select: '.text-sm', type: 'date' }, content: '.prose' },
  ],
  'shop: rows of a listing table with boxes at both sides': () => [
    '[class^=productListing-o], [class^=productListing-e]',
    page(`<table><tr><td>${times(4, () => `<table class="infoBox"><tr><td class="infoBoxHeading">${words(1)}<tr><td class="boxText">${times(8, () => `${link()}<br>`)}</table>`)}<td><table class="productListing"><tr><td class="productListing-heading"><td class="productListing-heading">Product Name<td class="productListing-heading">Price${times(10, (i) => `<tr class="productListing-${i % 2 ? 'odd' : 'even'}"><td class="productListing-data"><a href="info.php?id=${i}"><img src="/i/${i}.gif"></a><td class="productListing-data"><a href="info.php?id=${i}">${words(2, 4)}</a><td class="productListing-data">${i % 4 ? `$${price()}` : `<s>$499.00</s> <span class="productSpecialPrice">$${price()}</span>`}`)}</table>
      Result Pages: <b>1</b> <a href="?page=2" class="pageResults">2</a> <a href="?page=2" class="pageResults" title=" Next Page ">[Next &gt;&gt;]</a></table>`),
    '?page=2',
    { title: 'td:nth-child(2)', url: href('a'), price: { ...number('td:nth-child(3)'), omit: 's' } },
  ],
  'shop: boxes with prices per unit, in German': () => [
    '.product-box',
    page(
      `${megaMenu('navigation-flyouts')}<div class="cms-element-product-listing">${times(12, (i) => `<div class="cms-listing-col col-lg-4"><div class="card product-box"><div class="card-body">${sometimes(4, i, '<div class="product-badges"><span class="badge">Neu</span></div>')}<a href="/d/${i}" class="product-image-link"><img src="/m/${i}.jpg"></a><div class="product-info"><a href="/d/${i}" class="product-name">${words(2, 5)}</a><div class="product-description">${words(10, 25)}</div><p class="product-price-unit">Inhalt: 0.${pick(2, 7)} Liter (${pick(5, 30)},50 €* / 1 Liter)</p><span class="product-price">${pick(5, 90)},${pick(10, 99)} €*</span></div></div></div></div>`)}</div>${columns('footer-columns')}`,
    ),
    undefined,
    { title: '.product-name', url: href('a'), price: number('.product-price') },
  ],
  'shop: styled components with split prices': () => [
    '[data-id]',
    page(
      `<div class="sc-bdVaJa kQpXrT">${links(40)}</div><div class="sc-htpNat eWqLmZ">${facets('sc-bxivhb fJkPqA')}<div class="sc-ifAKCX gHtYuB">${times(16, (i) => `<div data-id="${i}" class="sc-EHOje bNmVcX"><a class="sc-bZQynM cXzAsD" href="/ip/${i}"><img src="/i/${i}.jpg"></a><div class="sc-gzVnrw dFgHjK"><span>$</span><span>${pick(5, 90)}</span><sup>${pick(10, 99)}</sup></div><span class="sc-htoDjs hJkLqW">${words(5, 10)}</span>${sometimes(2, i, `<div class="sc-dnqmqq iOpQwE">${pick(2, 900)} reviews</div>`)}</div>`)}</div></div><a aria-label="Next Page" href="?page=2"></a>`,
    ),
    '?page=2',
    { title: '.sc-htoDjs', url: href('a'), price: number('.sc-gzVnrw') },
  ],
  'shop: cards with a brand, below tiles of categories': () => [
    'li.product',
    page(
      `<h1>${words(1)}</h1><ul class="subcategories">${times(10, (i) => `<li><a href="/c/${i}"><img src="/c/${i}.jpg"><h3>${words(2)}</h3></a><p>${words(10, 16)}</p></li>`)}</ul><ul class="productGrid">${times(8, (i) => `<li class="product"><article class="card"><figure><a href="/p/${i}"><img class="card-image lazyload" src="/loading.svg" data-src="/p/${i}.jpg"></a><figcaption><a class="button quickview">Quick view</a></figcaption></figure><div class="card-body"><p class="card-text" data-test-info-type="brandName">${words(1)}</p><h4 class="card-title"><a href="/p/${i}">${words(2, 5)}</a></h4><div class="price-section" style="display: none">MSRP: <span class="price price--rrp"></span></div><div class="price-section"><span class="price price--withoutTax">$${price()}</span></div></div></article></li>`)}</ul>`,
    ),
    undefined,
    {
      title: 'h4',
      url: href('h4 a'),
      price: number('.price--withoutTax'),
      image: { select: 'img', attr: 'data-src', type: 'url' },
    },
  ],
  'shop: advertisements of which some are promoted': () => [
    '.aditem',
    page(
      `${facets('browsebox')}<ul id="srchrslt-adtable">${times(20, (i) => `${sometimes(5, i, '<li class="ad-listitem"><div id="banner"></div></li>')}<li class="ad-listitem ${i < 3 ? 'is-topad' : ''}"><article class="aditem"><div class="aditem-image">${i % 4 ? `<img src="/i/${i}.jpg">` : ''}</div><div class="aditem-main"><div class="aditem-main--top--left">${pick(10000, 99999)} ${words(1)}</div><h2><a class="ellipsis" href="/a/${i}">${words(3, 7)}</a></h2><p class="aditem-main--middle--description">${words(10, 18)}</p><p class="aditem-main--middle--price">${pick(5, 900)} €${sometimes(3, i, ' VB')}</p></div></article></li>`)}</ul><a class="pagination-next" href="/seite:2" title="Nächste"></a>${teasers('gallery', 8)}`,
    ),
    '/seite:2',
    { title: 'h2', url: href('h2 a'), price: number('.aditem-main--middle--price') },
  ],
  'search: citations with lines of links': () => [
    '.gs_r',
    page(
      `<div id="gs_bdy_sb">${links(12)}</div><div id="gs_res_ccl_mid">${times(10, (i) => `<div class="gs_r gs_or gs_scl">${sometimes(2, i, `<div class="gs_ggs"><a href="https://p${i}.test/a.pdf"><span>[PDF]</span> p${i}.test</a></div>`)}<div class="gs_ri"><h3 class="gs_rt">${sometimes(4, i, '<span class="gs_ctc">[BOOK]</span> ')}<a href="https://p${i}.test/">${words(3, 5)} <b>keel</b> ${words(2, 5)}</a></h3><div class="gs_a">${link(user())}, ${user()} - ${words(3)}, 20${pick(10, 25)}</div><div class="gs_rs">${words(12)} <b>keel</b> ${words(14)}</div><div class="gs_fl"><a href="/cites=${i}">Cited by ${pick(2, 900)}</a> <a href="/related=${i}">Related articles</a></div></div></div>`)}</div><div id="gs_n"><table><tr><td><b>1</b><td><a href="?start=10">2</a><td><a href="?start=10"><span class="gs_ico_nav_next"></span><b>Next</b></a></table></div>`,
    ),
    '?start=10',
    { title: 'h3 a', url: href('h3 a'), snippet: '.gs_rs' },
  ],
  'search: summaries beside a timeline and filters': () => [
    '.full-docsum',
    page(
      `<div class="side"><table>${times(60, (i) => `<tr><td>${1960 + i}<td>${pick(1, 900)}`)}</table>${facets('choice-group')}</div><div class="search-results-chunk">${times(10, (i) => `<article class="full-docsum"><div class="item-selector-wrap"><label><span>${i}</span></label><button>Cite</button></div><div class="docsum-content"><a class="docsum-title" href="/${i}/">${words(8, 16)}</a><div class="docsum-citation"><span class="docsum-authors">${times(pick(1, 5), user)}</span><span class="docsum-journal-citation">${words(2)}. 2025;${pick(1, 40)}:${pick(1, 900)}.</span><span>PMID: <span class="docsum-pmid">${pick(10000000, 39999999)}</span></span></div><div class="full-view-snippet">${words(20, 40)}</div></div></article>`)}</div>`,
    ),
    undefined,
    { title: '.docsum-title', url: href('a'), authors: '.docsum-authors', snippet: '.full-view-snippet' },
  ],
  'search: issues with labels': () => [
    '.js-issue-row',
    page(
      `<details><summary>Label</summary><div class="SelectMenu">${times(30, () => `<a class="SelectMenu-item" href="?l=${pick(1, 999)}"><div class="name">${words(2)}</div><div class="description">${words(5, 9)}</div></a>`)}</div></details><div class="js-navigation-container">${times(25, (i) => `<div id="issue_${i}" class="Box-row js-navigation-item js-issue-row"><div class="d-flex"><div class="flex-auto"><a id="issue_${i}_link" class="Link--primary h4 js-navigation-open markdown-title" href="/issues/${i}">${words(4, 10)}</a><span class="lh-default">${times(i % 3, () => `<a class="IssueLabel" href="?l=${pick(1, 9)}">${words(1)}</a>`)}</span><div class="text-small"><span class="opened-by">#${i} opened <relative-time datetime="2026-03-1${i % 9}T10:00:00Z">${day()}</relative-time> by <a class="Link--muted" href="?author=${i}">${user()}</a></span></div></div></div></div>`)}</div><div class="pagination"><em class="current">1</em><a class="next_page" rel="next" href="?page=2">Next</a></div>`,
    ),
    '?page=2',
    { title: '.markdown-title', url: href('.markdown-title'), author: '.Link--muted' },
  ],
  'search: posts of a blog with widgets': () => [
    'article',
    page(
      `<div id="primary"><h1>Search results</h1>${times(4, (i) => `<article id="post-${i}" class="post-${i} post hentry category-${words(1)} tag-${words(1)}"><header class="entry-header"><h2 class="entry-title"><a href="/${i}/" rel="bookmark">${words(4, 8)}</a></h2></header><div class="entry-summary"><p>${words(40, 55)} <a href="/${i}/">Continue reading</a></p></div><footer class="entry-footer"><span class="posted-on"><time datetime="2026-03-1${i}">${day()}</time></span></footer></article>`)}<div class="nav-previous"><a href="/page/2/?s=keel">Older posts</a></div></div><div id="secondary">${teasers('widget', 10)}<div class="widget">${links(60)}</div></div>`,
    ),
    '/page/2/?s=keel',
    { title: 'h2', url: href('h2 a'), date: { select: 'time', type: 'date' } },
  ],
  'search: places with hours, beside a list of towns': () => [
    '.result',
    page(
      `<div class="organic">${times(15, (i) => `${sometimes(6, i, `<div class="paid-listing"><h2>${link(words(3))}</h2><p>${words(12)}</p></div>`)}<div class="result" id="lid-${i}"><div class="v-card"><div class="info"><h2 class="n">${i}. <a class="business-name" href="/b/${i}"><span>${words(2, 3)}</span></a></h2><div class="categories">${times(pick(1, 3), () => link())}</div><div class="phones">(555) 01${pick(0, 9)}-${pick(1000, 9999)}</div>${i % 5 ? `<div class="adr"><div class="street-address">${pick(1, 900)} ${words(2)} St</div><div class="locality">${words(1)}</div></div>` : ''}</div></div></div>`)}</div><div class="pagination"><a class="next ajax-page" href="?page=2">Next</a></div><section>${links(150)}</section>`,
    ),
    '?page=2',
    { title: '.business-name', url: href('h2 a'), phone: '.phones', street: '.street-address' },
  ],
};
