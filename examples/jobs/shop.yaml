# Every product of the example shop, with fields from its own page.
start: ${SHOP_URL:-http://127.0.0.1:8080}/products
next: a.next
expect: main
tables:
  products:
    key: url
    minRecords: 10
    schema:
      each: .product
      fields:
        name: h3 a
        price: { select: .price, type: number, required: true }
        tags: { select: .tag, all: true }
        url:
          select: h3 a
          attr: href
          type: url
          follow:
            sku: .sku
            description: .description
