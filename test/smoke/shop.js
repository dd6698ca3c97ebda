export const SHOP = { products: 6, pageSize: 3 };
