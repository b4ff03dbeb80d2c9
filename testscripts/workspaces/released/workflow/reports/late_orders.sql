SELECT order_id, shipped - promised AS delay FROM orders WHERE shipped >= promised ORDER BY order_id;
