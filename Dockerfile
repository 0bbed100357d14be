FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 LEXWRIGHT_HOME=/data
# The CPU build of torch is a tenth the size of the default one. Set this to https://pypi.org/simple for CUDA.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu

COPY requirements.txt /tmp/
RUN pip install --index-url "$TORCH_INDEX" --requirement /tmp/requirements.txt
COPY . /tmp/lexwright
RUN pip install /tmp/lexwright && rm -r /tmp/lexwright \
    && useradd --create-home lexwright && install --directory --owner lexwright --mode 700 /data

USER lexwright
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["lexwright"]
CMD ["web", "--host", "0.0.0.0"]
