# KubeRay's own Service selects every worker. This one selects the gateways.
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "eddyline.labels" . | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "eddyline.gateways" . | nindent 4 }}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: web, port: 8080, targetPort: web}
