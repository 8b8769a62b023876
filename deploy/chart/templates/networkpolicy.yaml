# Whoever reaches one of Ray's own ports can run code, so only Ray's pods and its operator may.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .Release.Name }}-ray
spec:
  podSelector:
    matchLabels: {{- include "eddyline.labels" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {{- include "eddyline.labels" . | nindent 14 }}
    - from: [{{ toJson .Values.access.operator }}]
      ports: [{port: 8265}, {port: 52365}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .Release.Name }}-gateways
spec:
  podSelector:
    matchLabels: {{- include "eddyline.gateways" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from: {{ toJson .Values.access.from }}
      ports: [{port: grpc}, {port: web}]
