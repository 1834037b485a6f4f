FROM python:3.11-slim

# A Space runs as uid 1000.
RUN useradd --create-home --uid 1000 lab
USER 1000
ENV HOME=/home/lab PATH=/home/lab/venv/bin:$PATH
WORKDIR /home/lab/app

# PyTorch's CPU build goes in first, or pip would fetch gigabytes of GPU libraries.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY --chown=1000 requirements.txt .
RUN python -m venv /home/lab/venv \
 && pip install --no-cache-dir --no-deps --index-url "$TORCH_INDEX" "$(grep '^torch==' requirements.txt)" \
 && pip install --no-cache-dir -r requirements.txt

# The Space's disk is lost on restart, so the models go into the image. Serving needs only the
# converted copies, not the downloads.
COPY --chown=1000 . .
RUN python -m classroom.cli fetch && rm -rf /home/lab/.cache/huggingface

# A Space is a cross-site frame behind HTTPS, where the default XSRF cookie is not sent.
ENV STREAMLIT_SERVER_XSRF_COOKIE_SAME_SITE=none STREAMLIT_SERVER_XSRF_COOKIE_PARTITIONED=true
EXPOSE 7860
CMD ["streamlit", "run", "Home.py", "--server.address=0.0.0.0", "--server.port=7860", "--server.headless=true"]
