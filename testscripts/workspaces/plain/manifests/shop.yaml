kind: Service
apiVersion: v1
metadata: {name: shop}
spec:
  ports: [{port: 80}]
---
kind: Deployment
apiVersion: apps/v1
metadata: {name: shop}
spec:
  replicas: 3
  template:
    spec:
      containers:
        - {name: web, image: "shop:latest"}
