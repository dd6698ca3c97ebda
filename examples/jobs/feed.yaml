# The newest products, from the example shop's RSS feed.
start: ${SHOP_URL:-http://127.0.0.1:8080}/feed.xml
tables:
  news:
    key: id
    schema:
      each: item
      fields:
        id: guid
        title: title
        link: { select: link, type: url }
        published: { select: pubDate, type: datetime }
