{{- if not .Values.store.existingClaim }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "eddyline.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep  # Uninstalling must not lose anyone's models.
spec:
  accessModes: [ReadWriteMany]
  {{- with .Values.store.storageClass }}
  storageClassName: {{ . | quote }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.store.size }}
{{- end }}
