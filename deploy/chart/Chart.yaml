apiVersion: v2
name: eddyline
description: Eddyline on KubeRay.
version: 0.1.0
appVersion: 0.1.0
