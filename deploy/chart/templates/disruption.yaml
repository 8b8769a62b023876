apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .Release.Name }}
spec:
  # Not maxUnavailable, which needs an owner that can be scaled, and a RayCluster is not one.
  minAvailable: {{ sub .Values.gateways.replicas 1 }}
  selector:
    matchLabels: {{- include "eddyline.gateways" . | nindent 6 }}
