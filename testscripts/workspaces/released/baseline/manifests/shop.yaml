name: shop
replicas: 1
containers:
  - image: "shop:latest"
