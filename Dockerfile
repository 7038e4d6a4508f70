FROM python:3.11-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY games /src/games
COPY images /src/images
RUN pip install --no-cache-dir '/src[metrics,postgres]' \
    && rm -r /src \
    && useradd --system parlour \
    && install -d -o parlour -m 700 /data

USER parlour
ENV PARLOUR_DATABASE=/data/parlour.db
# A relative path, as in `parlour backup backups/`, then lands in the volume.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["parlour"]
CMD ["run"]
