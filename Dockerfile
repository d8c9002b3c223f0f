# Any image with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY app app
COPY templates templates
COPY static static
RUN python3 -m venv /opt/oddsheet \
    && /opt/oddsheet/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM ${BASE}
COPY --from=build /opt/oddsheet /opt/oddsheet
RUN useradd --uid 10001 --user-group --home-dir /data oddsheet \
    && install -d -m 700 -o oddsheet -g oddsheet /data
ENV PATH=/opt/oddsheet/bin:$PATH ODDSHEET_DATA=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, 5); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["oddsheet"]
CMD ["serve", "--host", "0.0.0.0"]
