# sendmore as a KubeRay RayJob. It has not been run on Kubernetes; see docs/cluster.md.
#
#   docker build -f config/Dockerfile -t sendmore:0.1.0 .      and push it where the nodes can pull
#   kubectl create configmap sendmore-job --from-file=job.yaml --from-file=words.txt
#   kubectl create secret generic sendmore-x --from-literal=token=...      only for the source x
#   kubectl apply -f config/rayjob.yaml
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: sendmore-runs
spec:
  accessModes: [ReadWriteOnce]  # only the head writes
  resources:
    requests: {storage: 100Gi}
---
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: sendmore
spec:
  entrypoint: sendmore generate --config /job/job.yaml --out /data/run --format none
  backoffLimit: 3               # each retry resumes from the volume
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    rayVersion: "2.61.0"
    authOptions: {mode: token}  # Ray needs a token; KubeRay 1.5.1 or later makes and hands out one
    headGroupSpec:
      rayStartParams:
        num-cpus: "0"           # leaves the head to the driver and the master
      template:
        spec:
          securityContext: {fsGroup: 100}
          containers:
            - name: ray-head
              image: sendmore:0.1.0
              env:
                - {name: SENDMORE_CACHE, value: /data/cache}
                - name: X_BEARER_TOKEN
                  valueFrom:
                    secretKeyRef: {name: sendmore-x, key: token, optional: true}
              resources:
                limits: {cpu: "4", memory: 16Gi}
              volumeMounts:
                - {name: runs, mountPath: /data}
                - {name: job, mountPath: /job}
          volumes:
            - {name: runs, persistentVolumeClaim: {claimName: sendmore-runs}}
            - {name: job, configMap: {name: sendmore-job}}
    workerGroupSpecs:
      - groupName: checkers
        replicas: 3
        minReplicas: 0
        maxReplicas: 3
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: ray-worker
                image: sendmore:0.1.0
                resources:
                  limits: {cpu: "8", memory: 12Gi}
