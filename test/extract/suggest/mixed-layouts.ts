// More pages, in the same form as layouts.ts.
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

export const MIXED_LAYOUTS = {
  'forum: threads with shaded cells and separators': () => [
    'tr.inline_row',
    page(`<div id="header">${links(6)}</div><table class="tborder"><tr><td class="thead" colspan="3">Forums</td></tr>${times(3, (i) => `<tr><td class="trow${(i % 2) + 1}"><strong>${link()}</strong><div class="smalltext">${words(9)}</div></td><td class="trow1">${pick(1, 99)}</td><td class="trow2">${link(words(4))}<br>${day()}</td></tr>`)}</table>
      <table class="tborder"><tr><td class="tcat">Thread</td><td class="tcat">Replies</td><td class="tcat">Last Post</td></tr>${times(14, (i) => `${i === 1 || i === 3 ? `<tr><td class="trow_sep" colspan="3">${words(2)}</td></tr>` : ''}<tr class="inline_row"><td class="trow${(i % 2) + 1} forumdisplay_${i < 3 ? 'sticky' : 'regular'}"><div><span>${sometimes(4, i, '<img src="/clip.png">')}<span class="subject_${i % 3 ? 'old' : 'new'}" id="tid_${i}">${link(words(3, 8))}</span>${sometimes(5, i, `<span class="smalltext">(Pages: ${link(1)} ${link(2)})</span>`)}</span><div class="author smalltext">${link(user())}</div></div></td><td class="trow1">${link(pick(0, 50))}</td><td class="trow2"><span class="lastpost smalltext">${day()}<br>${link('Last Post')}: ${link(user())}</span></td></tr>`)}</table>`),
  ],
  'forum: posts with alternating boxes and rules between': () => [
    '.post_wrapper',
    page(
      `${links(8)}<div id="forumposts"><form>${times(9, (i) => `<a id="msg${i}"></a><div class="windowbg${i % 2 ? '' : '2'}"><span class="topslice"></span><div class="post_wrapper"><div class="poster"><h4>${link(user())}</h4><ul><li class="postgroup">Member</li>${sometimes(2, i, `<li class="avatar"><img src="/a/${i}.png"></li>`)}<li class="postcount">Posts: ${pick(1, 999)}</li></ul></div><div class="postarea"><h5>${link('Re: Mast')}</h5><div class="smalltext">« <strong>Reply #${i} on:</strong> ${day()} »</div><div class="post"><div class="inner" id="msg_${i}">${prose(i)}</div></div></div>${sometimes(3, i, `<div class="signature">${words(12)}</div>`)}</div></div><hr>`)}</form></div>`,
    ),
  ],
  'forum: links with votes, and a wordy sidebar': () => [
    '.thing',
    page(
      `<div id="sr-bar">${links(50)}</div><div class="side"><div class="md">${times(6, () => `<h3>${words(2)}</h3><p>${words(20, 40)} ${link()}</p>`)}</div></div><div class="content" role="main">${times(25, (i) => `<div class="thing id-t3_x${i}y ${i % 2 ? 'odd' : 'even'} link"><span class="rank">${i}</span><div class="midcol"><div class="score unvoted">${pick(1, 900)}</div></div>${sometimes(2, i, `<a class="thumbnail" href="/l/${i}"><img src="/t/${i}.jpg"></a>`)}<div class="entry"><p class="title"><a class="title" href="/l/${i}">${words(5, 14)}</a></p><p class="tagline">submitted <time>${pick(2, 9)} hours ago</time> by ${link(user())}</p><ul class="buttons"><li>${link(`${pick(2, 99)} comments`)}</li><li>${link('share')}</li><li>${link('save')}</li></ul></div></div><div class="clearleft"></div>`)}</div>`,
    ),
  ],
  'forum: a question and answers with comments': () => [
    '.answer',
    page(
      `<div id="mainbar"><h1>${words(8)}</h1><div class="question"><div class="post-layout"><div class="vote">9</div><div class="s-prose">${prose(1, '<p>')}</div></div></div>${times(5, (i) => `<div class="answer" id="answer-${i}"><div class="post-layout"><div class="vote">${pick(0, 99)}</div><div class="s-prose">${prose(i, '<p>')}</div><div class="user-info"><span class="relativetime">${day()}</span>${link(user())}</div><ul class="comments-list">${times(pick(0, 4), () => `<li class="comment"><span class="comment-copy">${words(8, 25)}</span>${link(user())}<span class="comment-date">${day()}</span></li>`)}</ul></div></div>`)}</div><div id="sidebar">${teasers('linked', 12)}</div>`,
    ),
  ],
  'forum: two long posts and similar topics': () => [
    '.cPost',
    page(
      `${megaMenu('ipsNavBar')}<h1>${words(6)}</h1>${times(2, (i) => `<article class="cPost ipsBox" id="elComment_${i}"><aside><h3>${link(user())}</h3><ul><li>Members</li><li>${pick(1, 999)} posts</li></ul></aside><div class="ipsColumn"><time>${day()}</time><div class="ipsType_richText">${times(4, () => `<p>${words(20, 40)}</p>`)}</div></div></article>`)}${teasers('ipsWidget', 5)}`,
    ),
  ],
  'forum: comments indented by images': () => [
    '.comtr',
    page(
      `<table><tr><td>${times(7, () => link())}</td></tr><tr><td><table class="comment-tree">${times(18, (i) => `<tr class="athing comtr" id="${i}00"><td><table><tr><td class="ind"><img src="s.gif" width="${pick(0, 3) * 40}"></td><td class="default"><div><span class="comhead">${link(user())} <span class="age">${link(`${pick(2, 9)} hours ago`)}</span> | ${link('parent')} | ${link('next')}</span></div><div class="comment"><div class="commtext c00">${words(8, 40)}${times(pick(0, 3), () => `<p>${words(10, 40)}</p>`)}</div>${link('reply')}</div></td></tr></table></td></tr>`)}</table></td></tr></table>`,
    ),
  ],
  'forum: discussions in list items with tags': () => [
    '.ItemDiscussion',
    page(
      `<div class="Panel">${facets('BoxCategories')}</div><ul class="DataList">${times(20, (i) => `<li id="Discussion_${i}" class="Item ${i % 2 ? 'Alt' : ''} ${i % 3 ? 'Read' : 'Unread'} ItemDiscussion"><div class="Title">${link(words(2, 6))}</div><div class="Meta">${sometimes(6, i, '<span class="Tag">Closed</span>')}<span class="MItem ViewCount">${pick(1, 999)} views</span><span class="MItem CommentCount">${pick(1, 99)} comments</span><span class="MItem LastCommentBy">${link(user())}</span></div></li>`)}</ul>`,
    ),
  ],
  'shop: results of uneven make among banners': () => [
    '[data-component-type=s-search-result]',
    page(
      `<div id="nav-main">${links(14)}</div><div class="sg-row">${facets('sg-col')}<div class="s-main-slot">${times(16, (i) => `${sometimes(6, i, `<div class="s-result-item s-widget"><h2>${words(3)}</h2><ol class="a-carousel">${times(6, (n) => `<li><img src="/c/${i}${n}.jpg">${link(words(6))}<span class="a-price">$${price()}</span></li>`)}</ol></div>`)}<div class="s-result-item sg-col" data-component-type="s-search-result"><div class="sg-col-inner">${sometimes(5, i, '<div class="a-section"><span class="a-badge">Best Seller</span></div>')}<div class="a-section"><a href="/dp/${i}"><img class="s-image" src="/i/${i}.jpg"></a></div><div class="a-section"><h2><a href="/dp/${i}"><span class="a-text-normal">${words(9, 20)}</span></a></h2>${i % 4 ? `<div class="a-row"><span class="a-icon-alt">4.${pick(0, 9)} out of 5 stars</span>${link(pick(1, 999))}</div>` : ''}<div class="a-row"><span class="a-price"><span class="a-offscreen">$${price()}</span></span></div>${sometimes(2, i, `<div class="a-row"><span>FREE delivery</span><span>${day()}</span></div>`)}</div></div></div>`)}</div></div>${columns('navFooter')}`,
    ),
  ],
  'shop: miniatures, with best sellers at the side': () => [
    '.product-miniature',
    page(
      `${megaMenu('menu')}<div id="left-column"><ul>${times(5, (i) => `<li><img src="/b/${i}.jpg"><h5>${link(words(3))}</h5><p>${words(10)}</p><span class="price">${price()} €</span></li>`)}</ul></div><div id="content-wrapper"><h1>Sails</h1><div class="products row">${times(9, (i) => `<div class="js-product product col-xs-6"><article class="product-miniature"><a href="/${i}.html"><img src="/${i}.jpg"></a><h2 class="h3 product-title">${link(words(2, 4))}</h2><div class="product-price-and-shipping">${sometimes(3, i, `<span class="regular-price">${price()} €</span>`)}<span class="price">${price()} €</span></div><a class="quick-view" href="#">Quick view</a></article></div>`)}</div></div>`,
    ),
  ],
  'shop: cards that are one link, with module classes': () => [
    '[class^=Card_root]',
    page(
      `<div id="__next"><div class="Header_root__a1B2c">${links(10)}</div><div class="Grid_root__Zx81k">${times(12, (i) => `<a class="Card_root__9fKq2" href="/p/${i}"><div><img src="/p/${i}.webp"></div><div><span class="Card_name__Lm3x0">${words(1, 2)}</span><span class="Card_price__p0Qw7">€${pick(9, 99)}</span></div></a>`)}</div><div class="Faq_root__Tt5r1">${times(6, () => `<details><summary>${words(6)}?</summary><p>${words(30, 50)}</p></details>`)}</div></div>`,
    ),
  ],
  'shop: products in row pairs of a table': () => [
    'tr:has(> td[rowspan])',
    page(
      `<table><tr><td>${links(25)}</td><td><table>${times(7, (i) => `<tr><td rowspan="2"><a href="item?${i}"><img src="/${i}.jpg"></a></td><td><b><a href="item?${i}">${words(3)}</a></b></td><td>$${price()}</td></tr><tr><td colspan="2">${words(15, 30)}</td></tr>`)}</table></td></tr></table>`,
    ),
  ],
  'shop: small advertisements with no pictures': () => [
    '.result-row',
    page(
      `<div class="search-options">${times(30, () => `<label><input type="checkbox">${words(2)}</label>`)}</div><ul class="rows">${times(40, (i) => `<li class="result-row"><time class="result-date">${day()}</time><h3 class="result-heading">${link(words(2, 7))}</h3><span class="result-meta">${i % 5 ? `<span class="result-price">$${pick(5, 900)}</span>` : ''}${i % 3 ? `<span class="result-hood">(${words(1)})</span>` : ''}</span></li>`)}</ul>`,
    ),
  ],
  'shop: products above reviews of the shop': () => [
    '.product-layout',
    page(
      `${megaMenu('navbar')}<h1>Ropes</h1><div class="row">${times(8, (i) => `<div class="product-layout col-lg-3"><div class="product-thumb"><div class="image">${link(`<img src="/${i}.jpg">`)}</div><div class="caption"><h4>${link(words(2, 3))}</h4><p class="price">$${price()} <span class="price-tax">Ex Tax: $${price()}</span></p></div></div></div>`)}</div><div class="testimonials">${times(6, () => `<div class="quote"><p>${words(25, 45)}</p><b>${user()}</b><i>${day()}</i></div>`)}</div>`,
    ),
  ],
  'search: pages of a wiki': () => [
    '.mw-search-result',
    page(
      `<div id="content"><h1>Search results</h1><ul>${times(20, () => `<li class="mw-search-result"><div class="mw-search-result-heading">${link(words(1, 3))}</div><div class="searchresult">${times(pick(1, 3), () => `${words(5, 9)} <span class="searchmatch">keel</span>`)}</div><div class="mw-search-result-data">${pick(1, 90)} KB - ${clock()}, ${day()}</div></li>`)}</ul></div><div id="mw-panel">${columns('portal')}</div>`,
    ),
  ],
  'search: jobs beside an open one': () => [
    '.job_seen',
    page(
      `<main><ul>${times(15, (i) => `<li>${i % 6 ? `<div class="job_seen"><table><tr><td><h2><a href="/j/${i}"><span>${words(2, 4)}</span></a></h2><span data-testid="company-name">${words(2)}</span><div data-testid="text-location">${words(1)}</div>${sometimes(2, i, `<div class="salary">$${pick(40, 90)},000 a year</div>`)}</td></tr></table><ul>${times(pick(1, 3), () => `<li>${words(9, 16)}</li>`)}</ul></div>` : '<div class="mosaic-zone"></div>'}</li>`)}</ul><div class="pane">${times(5, () => `<h3>${words(2)}</h3><ul>${times(6, () => `<li>${words(9, 16)}</li>`)}</ul>`)}</div></main>`,
    ),
  ],
  'search: three results and much else': () => [
    '.hentry',
    page(
      `${megaMenu('main-navigation')}<div id="primary"><h1>Results</h1>${times(3, (i) => `<article class="post-${i} ${i % 2 ? 'post' : 'page'} hentry"><header><h2 class="entry-title">${link(words(4, 7))}</h2>${sometimes(2, i + 1, `<time>${day()}</time>`)}</header><div class="entry-summary"><p>${words(40, 55)}</p></div></article>`)}</div><div id="secondary" class="widget-area">${teasers('recent', 8)}${facets('archives')}</div>`,
    ),
  ],
  'search: packages with nameless boxes': () => [
    'section',
    page(
      `<div>${links(6)}</div><div><div>${times(20, (i) => `<section><div><div><a href="/package/${i}"><h3>${words(1, 2)}</h3></a></div>${i % 7 ? `<p>${words(5, 16)}</p>` : ''}<ul>${times(pick(0, 8), () => `<li>${link(words(1))}</li>`)}</ul><div>${link(user())}<span>published 1.${pick(0, 9)}.0</span></div></div></section>`)}</div></div>`,
    ),
  ],
  'search: a catalogue with labelled lines': () => [
    '.document',
    page(
      `${facets('limit')}<div id="documents">${times(
        10,
        (i) =>
          `<article class="document"><h3><span>${i}.</span> ${link(words(4, 10))}</h3><dl>${[
            'Author',
            'Format',
            'Language',
            'Published',
            'Series',
            'Call number',
          ]
            .slice(0, pick(4, 6))
            .map(
              (term, n) =>
                `<dt class="field-${'abcdef'[n]}">${term}:</dt><dd class="field-${'abcdef'[n]}">${n ? words(2, 6) : link(words(2))}</dd>`,
            )
            .join('')}</dl></article>`,
      )}</div>`,
    ),
  ],
  'search: results grouped by kind': () => [
    '.hit',
    page(
      `${links(10)}${[6, 4, 2].map((count) => `<section class="group"><h2>${words(1)}</h2>${times(count, () => `<div class="hit"><h3>${link(words(3, 7))}</h3><p>${words(12, 25)}</p></div>`)}${link('See all')}</section>`).join('')}${columns('site-info')}`,
    ),
  ],
  'search: flights with no links': () => [
    '.trip',
    page(
      `${facets('rail')}<div>${times(7, () => `<div class="day"><span>${day()}</span><span>£${pick(40, 300)}</span></div>`)}</div><div>${times(10, () => `<div class="trip">${times(2, () => `<div class="leg"><span>${words(1)}</span><span>${clock()}</span><span>${pick(1, 9)}h ${pick(10, 59)}</span><span>${clock()}</span></div>`)}<div class="fare"><b>£${pick(40, 300)}</b><button>Select</button></div></div>`)}</div>`,
    ),
  ],
};
