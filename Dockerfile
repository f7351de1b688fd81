FROM python:3.13-slim AS build
COPY . /src
RUN python -m venv /opt/spider && /opt/spider/bin/pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/spider /opt/spider
RUN useradd --uid 10001 --no-create-home spider && install -d -o spider /data
USER 10001
ENV PATH=/opt/spider/bin:$PATH
ENV SPIDER_DATABASE_URL=sqlite:////data/spider.db
ENV NUMBA_CACHE_DIR=/data/cache
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz', timeout=5)"]
CMD ["spider-daily", "serve", "--host", "0.0.0.0", "--port", "8000"]
